"""The game itself: no Discord, database, clock or global randomness."""
