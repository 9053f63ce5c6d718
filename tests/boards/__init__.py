"""The boards: their files, their compilers, and the firmware that runs on them."""
