"""A disposable SQLite copy of what the sources hold, with full-text search."""
