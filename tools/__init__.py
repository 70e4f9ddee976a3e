"""Scripts for maintainers of the course."""
