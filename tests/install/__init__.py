"""The installed package, as a user's project sees it."""
