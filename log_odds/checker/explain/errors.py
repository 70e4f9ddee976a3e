"""The usual causes of the errors that Python, NumPy and pandas raise in an answer."""

import re

from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.task import OVERFLOW

# A pattern for "ErrorName: message", and the cause, which may use the pattern's groups.
CAUSES = {
    r"^SystemExit": "exit was called. A function hands back its result with return.",
    r"^NameError: name '(\w+)'": (
        r"nothing is called \1. Check its spelling, and that it is an argument, or has been "
        "imported or defined in a cell that you have run."
    ),
    r"^UnboundLocalError: .*'(\w+)'": r"\1 is used before it has been given a starting value.",
    r"^RecursionError": "the function calls itself without end.",
    r"^OverflowError": OVERFLOW,
    r"^ZeroDivisionError": "a division by zero, on an input that needs its own treatment.",
    r"math domain error": "the log or square root of a number that is not positive.",
    r"positional argument|unexpected keyword": (
        "a function is given different arguments from those in its def. Keep the task's own def "
        "line, and check each call against the function that it calls."
    ),
    r"truth value of an? (array|Series|DataFrame)": (
        "if, and, or, min or max was used on a whole array, and each needs one value. Use "
        "np.where, np.maximum, .all() or .any(), or loop over the entries."
    ),
    r"(length-1|size-1|0-dimensional) arrays can be converted|cannot convert the series": (
        "a function for one number, such as math.exp or int, was given an array. Use NumPy's."
    ),
    r"bitwise_xor|for \^": "^ is not a power in Python. Write **.",
    r"matmul: .*enough dimensions|for @": "@ needs two arrays. To scale by one number, use *.",
    r"matrices are not aligned": (
        "the two sides of a pandas @ have different labels. Print both: a word or a paper may be "
        "in one and not the other. A Series drops a label with .drop(label), and no columns=."
    ),
    r"matmul: .*mismatch|not aligned": (
        "in a @ b, the last length of a must be the first of b. Print both shapes: one may be "
        "transposed, or made with a fixed size, or the two may be in the wrong order."
    ),
    r"could not be broadcast|could not broadcast|non-broadcastable": (
        "two arrays of different shapes were combined entry by entry. Print the shape of each "
        "step's result, to find the first that is not what you expect."
    ),
    r"^AxisError|No axis named": "an axis that the array lacks. A flat one has only axis 0.",
    r"Cannot cast ufunc": "+= or /= cannot put fractions into an array of whole numbers.",
    r"too many indices|invalid index to scalar|is not subscriptable": (
        "square brackets were used on something with too few dimensions, or on a function."
    ),
    r"only integers|indices must be|must be of integer|interpreted as an integer": (
        "a position or a count must be a whole number, and this one is not."
    ),
    r"positional indexer": ".iloc takes a position, counted from 0. For a label, use .loc.",
    r"^IndexError": "a position past the end. Python counts from 0, so the last is len - 1.",
    r"^KeyError: .*not found in axis": (
        "drop was given a label that is not there. It drops rows, by the labels in .index, unless "
        "it is told columns=."
    ),
    r"^KeyError": (
        "a key or a label that is not there. In pandas, table[name] is a column, "
        "table.loc[label] a row by its label, and table.iloc[i] a row by its position."
    ),
    r"p must be 1-dimensional": "the probabilities are a table. Take out its one row first.",
    r"Cannot convert '\d+' to a shape": "a shape is a tuple, so one number needs a comma: (n,).",
    r"`target` and `output` must have the same": (
        "this loss expects labels of the same shape as the output. Labels that are class numbers "
        "need the sparse one."
    ),
    r"object is not callable": (
        "round brackets follow something that is not a function. Is a * missing, should they be "
        "square, or has a variable taken a function's name?"
    ),
    r"is not in list|substring not found": "it looks for a value that this input does not hold.",
    r"no attribute '_id'|Passed in object .* of type": "the tape watches only a tf.Variable.",
    r"cannot compute .* was expected to be a": (
        "TensorFlow will not mix two kinds of number. Make both float64."
    ),
    r"NoneType": "a value is None. A function with no return gives None, and so does a.sort().",
    r"ndarray' object has no attribute '(index|append|count)'": (
        r"\1 is for lists, and this is an array."
    ),
    r"'ellipsis'": "a ... is still standing in for some of the code.",
    r"'(builtin_function_or_method|method|function)'": (
        "a function was named but not called. Put brackets after it, as in .sum()."
    ),
    r"'(?:numpy\.)?(\w+)' object has no attribute '(\w+)'": r"this \1 has nothing called \2.",
    r"module '([\w.]+)' has no attribute '(\w+)'": r"\1 has nothing called \2.",
    r"values to unpack|cannot unpack": "the names left of an = are not as many as the values.",
    r"is not iterable|has no len\(\)": "one number was used where several were expected.",
    r"multiply sequence|concatenate list|for .*'(list|tuple|dict_values)'": (
        "arithmetic on a Python list. Turn it into an array first, with np.array."
    ),
    r"Singular matrix": "the equations have no single solution: a row or column is redundant.",
}


def raised_error(comparison: Comparison) -> str:
    return cause_of_error(comparison.run.error) if comparison.run.error else ""


def cause_of_error(error: BaseException) -> str:
    for pattern, cause in CAUSES.items():
        if match := re.search(pattern, f"{type(error).__name__}: {error}"[:1_000]):
            return match.expand(cause)
    return ""
