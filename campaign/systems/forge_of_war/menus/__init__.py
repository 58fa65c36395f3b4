"""How a unit is given its order."""
