"""The table: terrain, grid references, what a line crosses, and routes. It knows no rules."""
