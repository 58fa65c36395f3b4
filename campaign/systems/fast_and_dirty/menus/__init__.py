"""Asking what a unit does."""
