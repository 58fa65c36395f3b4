"""The advanced rules that put something new on the table, such as mines, smoke and artillery."""
