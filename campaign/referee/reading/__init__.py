"""Reading a file that a person wrote: its bytes, its spelling, and what is wrong with it."""
