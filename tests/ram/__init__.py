"""Modules whose memory is in the pool of --ram."""
