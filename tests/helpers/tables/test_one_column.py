"""A file of texts stays one column, whatever punctuation they hold."""

import csv
import io

import pytest

from helpers.tables import read_table


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


@pytest.mark.parametrize(
    "texts",
    [
        ["late, sorry", "ok, then"],
        ["late, sorry", "ok, then"] * 30,
        ["fine; thanks", "hello", "no; never; not once"],
        ["hello", "wink ;)", "ok", "bye"],
        ["hello ;)", "bye ;-)", "see you ;)"],
        ["hello", "ok", "a|b"],
        ["hello", "a\tb", "ok", "bye"],
        ["it cost 1,200 in all", "ok", "yes, no, maybe"],
        ['"Hello, he said', "fine", "ok"],
        ['"Hi" and "bye"', "fine", '"To be"'],
        ['"Open here', "fine", 'shut here"', "ok, thanks"],
        ['"Open here', "fine", 'shut here"', 'a 5" nail'],
    ],
    ids=lambda texts: " / ".join(texts[:3]),
)
def test_a_text_to_a_line(save, texts):
    path = save(lines("message", *texts))
    assert read_table(path).to_dict("list") == {"message": texts}
    assert read_table(path, as_given=True).message.tolist() == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["see you at the station", "late, sorry", "ok"],
        ["late, sorry", "ok", "fine; thanks"],
        ['"Open here', "fine", 'shut here"', "ok"],
        ["Thank you.", "ok"],
    ],
)
def test_a_list_with_no_header_keeps_its_first_text(save, texts):
    assert read_table(save(lines(*texts))).to_dict("list") == {"column 1": texts}


@pytest.mark.parametrize("sep", ",;")
@pytest.mark.parametrize(
    "texts",
    [["late, sorry", "a; b", 'say "hi"', "two\nlines"], ["ok", 'two\n"lines"'], ["a\nb", "c\nd"]],
)
def test_what_a_spreadsheet_quoted_is_unquoted(save, sep, texts):
    file = io.StringIO()
    csv.writer(file, delimiter=sep, lineterminator="\n").writerows(zip(["message", *texts]))
    assert read_table(save(file.getvalue())).message.tolist() == texts


@pytest.mark.parametrize("texts", [["a;b", "c;d"], ["room;1", "room;2"], ["a,b,c", "d,e,f"]])
@pytest.mark.filterwarnings("ignore:Column .* not seen before")
def test_an_earlier_table_or_a_text_column_settles_it(save, texts):
    path = save(lines("message", *texts))
    wide = read_table(save("message,label\nhello,ham\n"))
    assert read_table(path, like=wide[["message"]]).message.tolist() == texts
    assert read_table(path, text=["message"]).message.tolist() == texts
    unnamed = read_table(save("hello\nbye\n"), header_line=0)
    assert read_table(save(lines(*texts)), like=unnamed)["column 1"].tolist() == texts


@pytest.mark.parametrize(
    ("content", "said", "options", "table"),
    [
        ("m\na;b\nc;d\n", r"sep='\\n'", {"sep": "\n"}, {"m": ["a;b", "c;d"]}),
        ("m\na;b\nc;d\n", "sep=';'", {"sep": ";"}, {"a": ["c"], "b": ["d"]}),
        ("mass\n1,5\n2,25\n", r"sep='\\n'", {"sep": "\n"}, {"mass": [1.5, 2.25]}),
        ('m\n"a\nb"\n', r"Line 2.*sep='\\n'", {"sep": "\n"}, {"m": ['"a', 'b"']}),
        ('m\n"a\nb"\n', "Line 2.*sep=','", {"sep": ","}, {"m": ["a\nb"]}),
        ("How did we do today?\nok\n", "=1", {"header_line": 1}, {"How did we do today?": ["ok"]}),
        ("Our survey\n\nm\nok\n", "header_line=3", {"header_line": 3}, {"m": ["ok"]}),
        ("# Made today\nm\nok\n", "header_line=2", {"text": ["m"]}, {"m": ["ok"]}),
    ],
)
def test_what_could_be_either_is_asked(save, content, said, options, table):
    with pytest.raises(ValueError, match=said):
        read_table(save(content))
    assert read_table(save(content), **options).to_dict("list") == table


@pytest.mark.parametrize(
    "content",
    [
        "a, b\nAl, Ayr\nBo, Ely\n",
        "Survey\n\na, b\nAl, Ayr\nBo, Ely\n",
        "Survey\na, b\nAl, 1\nBo, 2\n",
        "Survey\na,b\nham,hi\nham,ok\n",
        "Survey\na\tb\nAl\tAyr\nBo\tEly\n",
        'Survey\n"a","b"\n"Al","Ayr"\n"Bo","Ely"\n',
    ],
)
def test_a_table_is_not_taken_for_texts(save, content):
    assert list(read_table(save(content))) == ["a", "b"]


def test_a_title_that_is_also_a_known_name(save):
    like = read_table(save("a,b\nAl,Ayr\n"))
    assert list(read_table(save("a\na, b\nAl, Ayr\n"), like=like)) == ["a", "b"]
