"""The merge driver, with which clones share a project through git."""
