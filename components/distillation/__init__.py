"""Training the teacher and the student, and making a detector of the student."""
