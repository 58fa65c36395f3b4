"""Dice: pools that show their working, exact odds, and a stream that players can verify."""
