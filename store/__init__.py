"""The files and their rules. Nothing here imports Textual, Rich or Click."""
