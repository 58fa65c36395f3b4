"""Fast and Dirty, fifth edition: squads and vehicles that take turns to move and fire."""
