"""The dice referee: the rolls of these rules, for a game that is played somewhere else."""
