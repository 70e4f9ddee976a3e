"""Copy the course to a learner's folder, keep that up to date, and open it."""
