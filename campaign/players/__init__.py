"""Players that are not people, and games between them."""
