"""Step 1: call the answer on its cases. No later step calls it."""
