"""Getting a learner's own table in and out safely (lesson 12)."""

from helpers.tables._labels import binary_labels
from helpers.tables._read import read_table
from helpers.tables._write import write_table

__all__ = ["binary_labels", "read_table", "write_table"]
