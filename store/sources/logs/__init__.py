"""Home-made logs of what was tried, in whatever form their authors chose.

A format's module cuts a file into items. `status.py` judges each, and `read.py` makes attempts.
"""
