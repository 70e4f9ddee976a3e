"""Exercises that run on the book's pages, under Pyodide. `js/` and `in_browser/` run there."""

from tools.practice._build import Practice, add_practice

__all__ = ["Practice", "add_practice"]
