"""YAML and spreadsheets in, the model out."""
