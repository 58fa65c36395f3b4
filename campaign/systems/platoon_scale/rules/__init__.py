"""The arithmetic of the rules, as pure functions that give their reasons."""
