"""The one trainer for all PyTorch networks."""
