"""What the lessons import: plots, widgets, data, exercise checks and finished models."""
