"""Writing what was tried on a problem, and why it failed, for readers outside the app."""
