"""The optional embedding model. Its libraries are imported only once it is installed."""
