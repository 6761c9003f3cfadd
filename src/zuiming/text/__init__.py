"""Normalisation, words and hashed features, the same for training and prediction."""
