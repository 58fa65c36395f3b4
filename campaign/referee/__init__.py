"""What every rule system shares: games, steps, decisions, menus, events and views."""
