"""Step 4: put the findings into a verdict."""
