"""The procedures of a turn, in pieces between which a game can be saved."""
