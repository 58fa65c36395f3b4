"""Asking for orders."""
