"""Turning what the store read into styled text. File content is never parsed as markup."""
