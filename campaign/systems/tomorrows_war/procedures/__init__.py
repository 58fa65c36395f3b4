"""What happens without anyone being asked: each rolls, changes the battle and tells of it."""
