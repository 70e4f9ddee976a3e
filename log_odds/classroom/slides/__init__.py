"""Make a slide deck from each lesson."""
