"""Scores -> records."""
