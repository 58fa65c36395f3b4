"""The parts of a battle that rule systems share. See docs/adding-a-system.md."""
