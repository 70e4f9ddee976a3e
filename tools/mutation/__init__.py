"""How many small faults in `helpers` the tests catch."""
