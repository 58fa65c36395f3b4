"""Troop traits, personalities and vehicle properties, each defined as its effects."""
