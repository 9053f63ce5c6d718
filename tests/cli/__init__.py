"""The command line: its messages, its help, and the files that it writes."""
