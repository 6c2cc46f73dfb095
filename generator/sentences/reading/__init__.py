"""A rules file and its cells, to declarations and parsed sentences."""
