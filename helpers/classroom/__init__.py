"""The commands that hand the course out, keep it up to date, and grade it."""
