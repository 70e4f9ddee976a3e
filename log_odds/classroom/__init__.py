"""The commands that hand the course out, keep it up to date, present it and grade it."""
