"""The `--fuel` option."""
