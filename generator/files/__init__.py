"""Reads a project's files, and writes output, for every layer above."""
