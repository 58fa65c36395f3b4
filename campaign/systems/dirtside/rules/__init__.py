"""The arithmetic of the rules. Nothing here changes a battle."""
