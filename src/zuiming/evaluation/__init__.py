"""Metrics, official scorers, the data audit and reports."""
