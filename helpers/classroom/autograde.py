"""What the files of `log-odds-assignments` import. Teachers keep those files, so these stay."""

from log_odds.classroom.grading.in_nbgrader import ForgetCopies, require_right

__all__ = ["ForgetCopies", "require_right"]
