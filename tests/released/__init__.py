"""What version 0.1.0 showed and printed, which must keep working."""
