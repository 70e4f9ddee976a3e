"""The course as a static book, made from the stored outputs. docs/book.md is its manual."""

from tools.site._build import build
from tools.site._repository import Repository

__all__ = ["Repository", "build"]
