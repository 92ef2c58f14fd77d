"""Forms and prompts."""
