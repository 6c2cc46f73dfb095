"""The typed tree to Python, and the state that it plays on."""
