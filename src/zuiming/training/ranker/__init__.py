"""Training the ranker, the kind of model that ships with the package."""
