"""What every command needs to know of the course: its files, lessons and cells."""
