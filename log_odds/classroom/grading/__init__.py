"""Mark a class's notebooks. docs/grading.md says how a mark is earned."""
