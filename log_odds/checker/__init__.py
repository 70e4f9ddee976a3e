"""How an answer is judged. `judge.py` takes it through run, compare, explain and show."""
