"""The mistakes in a scenario that no one key shows by itself."""
