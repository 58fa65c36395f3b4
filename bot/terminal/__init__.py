"""Playing in a terminal, through the same services as Discord."""
