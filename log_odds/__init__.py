"""What lies behind the lessons: the checker, and the classroom's commands."""
