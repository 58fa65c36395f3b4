"""Raising a force: by points, or by either of the two sets of tables."""
