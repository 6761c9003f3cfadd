"""A judgment or indictment -> its sections and verdict."""
