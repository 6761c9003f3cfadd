"""Recipes and cases -> a model folder."""
