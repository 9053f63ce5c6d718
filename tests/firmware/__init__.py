"""Host programs that use the generated C."""
