"""The `log-odds` script of a clone that was installed at the first release imports this."""

from helpers.classroom._launcher import main

__all__ = ["main"]
