"""The rule systems, one to a folder. None imports another."""
