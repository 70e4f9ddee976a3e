"""Step 2: find where its results differ from the right ones."""
