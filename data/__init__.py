"""The tables that the lessons read; README.md gives their sources and terms."""
