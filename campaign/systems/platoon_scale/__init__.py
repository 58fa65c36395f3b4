"""Platoon Scale: whole units move, shoot and fight, a phase at a time, on the D10."""
