"""The kinds of evidence for a cause, in the order in which they are trusted."""

from contextlib import suppress

import numpy as np

from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.explain import errors, form, in_the_code, lookalikes, relations

SUREST_FIRST = [
    form.broken_demand,
    in_the_code.use_of_self,
    in_the_code.argument_order,
    in_the_code.division_by_one,
    lookalikes.listed_mistake,
    lookalikes.first_bug,
    in_the_code.early_return,
    lookalikes.listed_symptom,
    in_the_code.lost_axis,
    errors.raised_error,
    in_the_code.nothing_returned,
    lookalikes.listed_mistake_in_one_piece,
    in_the_code.unused_argument,
    lookalikes.parts_reversed,
    form.wrong_form,
    relations.known_relation,
    form.wrong_shape,
    lookalikes.altered_argument,
    in_the_code.notebook_variable,
    relations.fitted_relation,
    form.overflow,
    relations.not_finite_on_large_input,
]


def likely_cause(comparison: Comparison) -> str:
    for detector in SUREST_FIRST:
        # The answer is wrong whatever happens here, so a detector that fails just has no opinion.
        with suppress(Exception), np.errstate(all="ignore"):
            if cause := detector(comparison):
                return cause
    return ""
