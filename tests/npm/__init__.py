"""Real modules from npm."""
