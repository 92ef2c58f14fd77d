"""Markdown logs. `outline` makes a tree of the file, and `reader` finds the attempts in it."""
