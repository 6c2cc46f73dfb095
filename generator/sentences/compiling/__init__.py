"""The typed tree to blocks of Python, for one player count."""
