"""One package for each kind of file that Trodden reads. None imports another."""
