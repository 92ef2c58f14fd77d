"""What Trodden has seen of the files, from which a lost entry can be restored."""
