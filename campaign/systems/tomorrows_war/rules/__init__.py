"""The book's arithmetic, a chapter to a module. Nothing here changes a battle."""
