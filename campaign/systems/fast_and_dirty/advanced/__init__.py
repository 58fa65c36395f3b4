"""The advanced and optional rules that change how units act, move, fire and suffer."""
