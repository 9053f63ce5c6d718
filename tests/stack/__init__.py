"""The limit on the native stack."""
