"""What is put together from the sources for someone to read. Nothing here changes a source."""
