"""The arithmetic of the core rules. Nothing here rolls a die or changes the battle."""
