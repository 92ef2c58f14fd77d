"""What `Project` hands out: one object for each part of a project, with its operations."""
