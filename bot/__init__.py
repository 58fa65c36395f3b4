"""Everything that touches the world: Discord, the terminal, the database and pictures."""
