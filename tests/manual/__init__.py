"""The manual's examples and links."""
