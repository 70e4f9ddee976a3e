"""Step 3: name the likely cause, or none. A wrong cause is worse than none."""
