"""Which names a cell sets, and which it takes from other cells."""

from log_odds.classroom.course.statements import statements_in
from tools.practice.in_browser.names import names_in


def global_names(source):
    return names_in(statements_in(source))
