"""Dirtside II: platoons of armour and infantry, opposed dice and damage chits."""
