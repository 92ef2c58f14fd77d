"""Home-made logs of what was tried, in whatever form their authors chose.

A module in `formats` cuts a file into items, `status` judges each, and `attempts` makes attempts
of them. `parse` runs these steps.
"""
