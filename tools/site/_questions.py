"""A lesson's questions are folded options, which mark themselves anywhere. Here they get a look."""

import hashlib
import re

# A question is one paragraph. Each option is lettered, and opens on its verdict.
OPTION = r"<details><summary>[A-D]\. [^\n]*</summary>\n\n\*\*(Right|Wrong)\.\*\* (?s:.*?)</details>"
QUESTION = re.compile(rf"^(?P<asked>[^\n]+)(?P<options>(?:\n\n{OPTION})+)", re.MULTILINE)


def with_questions_marked_up(markdown: str) -> str:
    return QUESTION.sub(_marked_up, markdown)


def _marked_up(question: re.Match[str]) -> str:
    # Options that share a name close one another. The name is also its key in the reader's browser.
    name = "question-" + hashlib.sha256(question[0].encode()).hexdigest()[:12]

    def classed(option: re.Match[str]) -> str:
        opening = f'<details class="option {option[1].lower()}" name="{name}"><summary><span>'
        marked = option[0].replace("<details><summary>", opening)
        return marked.replace("</summary>", "</span></summary>")

    return question["asked"] + re.sub(OPTION, classed, question["options"])
