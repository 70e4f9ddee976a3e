"""What the templates need between a file and a reader, and no library provides."""

from helpers.analysis._choosing import (
    choose,
    out_of_fold,
    rows_to_compare_on,
    search,
    target_encoder,
)
from helpers.analysis._doubts import centroids, labelling_order, least_nearness, nearness
from helpers.analysis._effects import Prepared, importance, leaned_on, partial_dependence, reasons
from helpers.analysis._errors import column_to_compare, confusions, errors_by
from helpers.analysis._figures import (
    LONGEST_LABEL,
    Key,
    Keyed,
    calibration_figure,
    effects_figure,
    importance_figure,
)
from helpers.analysis._files import (
    FilePath,
    is_taken,
    new_rows,
    require_free,
    save_model,
    unlabelled_rows,
    write_predictions,
)
from helpers.analysis._looking import (
    keeping_spelling,
    likely_codes,
    named_classes,
    overview,
    refuse_counts,
)
from helpers.analysis._report import show, write_report
from helpers.analysis._scores import meanings, score_table
from helpers.analysis._texts import copy_groups, telling_words
from helpers.preparation import group_numbers

__all__ = [
    "FilePath",
    "Key",
    "Keyed",
    "LONGEST_LABEL",
    "Prepared",
    "calibration_figure",
    "centroids",
    "choose",
    "column_to_compare",
    "confusions",
    "copy_groups",
    "effects_figure",
    "errors_by",
    "group_numbers",
    "importance",
    "importance_figure",
    "is_taken",
    "keeping_spelling",
    "labelling_order",
    "leaned_on",
    "least_nearness",
    "likely_codes",
    "meanings",
    "named_classes",
    "nearness",
    "new_rows",
    "out_of_fold",
    "overview",
    "partial_dependence",
    "reasons",
    "refuse_counts",
    "require_free",
    "rows_to_compare_on",
    "save_model",
    "score_table",
    "search",
    "show",
    "target_encoder",
    "telling_words",
    "unlabelled_rows",
    "write_predictions",
    "write_report",
]
