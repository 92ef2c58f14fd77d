"""The hypothesis, belief and rapid trackers: JSON files that analysts' own scripts write too."""
