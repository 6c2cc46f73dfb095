"""YAML text to nodes, with advice where it would be misread."""
