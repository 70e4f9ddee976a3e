"""The questions that mark themselves."""

import re
from collections import Counter

from tests.notebook_text import LESSONS, each, prose

OPTIONS = re.compile(r"(?:<details><summary>[A-D]\. (?s:.*?)</details>\s*)+")
OPTION = re.compile(r"<summary>(.)\. (.*)</summary>\n\n\*\*(Right|Wrong)\.\*\* (.*)\n\n</details>")


def questions_in(path):
    return [OPTION.findall(options) for options in OPTIONS.findall(prose(path))]


@each(LESSONS[1:])
def test_a_lesson_has_two_or_three_with_one_right_option_and_a_reason_for_each(path):
    assert len(questions_in(path)) in (2, 3)
    for options in questions_in(path):
        letters, texts, verdicts, reasons = zip(*options, strict=True)
        assert "".join(letters) in ("ABC", "ABCD")
        assert verdicts.count("Right") == 1
        assert min(map(len, reasons)) > 30
        assert not re.search(r"[$*`]", "".join(texts)), "A summary is not read as Markdown."


def test_the_right_option_is_not_given_away_by_its_place_or_its_length():
    questions = [options for path in LESSONS[1:] for options in questions_in(path)]
    places = Counter(o[0] for options in questions for o in options if o[2] == "Right")
    longest = sum(max(options, key=lambda o: len(o[1]))[2] == "Right" for options in questions)
    assert max(places.values()) < len(questions) / 2
    assert longest < len(questions) / 2
