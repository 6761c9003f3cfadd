"""Stored cases and the search for similar ones."""
