"""SQLite, through aiosqlite. Each module holds the queries for a few tables."""
