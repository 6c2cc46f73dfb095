"""Finished pictures, which are fronts and backs with no template."""
