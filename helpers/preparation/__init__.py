"""What the templates need between a table and a model, and no library provides."""

from helpers.preparation._jobs import (
    FEW,
    NAMED_ID,
    NAMED_OWNER,
    WELL_REPEATED,
    column_jobs,
    split_advice,
)
from helpers.preparation._splits import Rows, group_numbers, sample_rows, splits
from helpers.preparation._stale_results import forget_if_changed
from helpers.preparation._tidy import USED, Tidy
from helpers.preparation._versions import Versions

__all__ = [
    "FEW",
    "NAMED_ID",
    "NAMED_OWNER",
    "Rows",
    "Tidy",
    "USED",
    "Versions",
    "WELL_REPEATED",
    "column_jobs",
    "forget_if_changed",
    "group_numbers",
    "sample_rows",
    "split_advice",
    "splits",
]
