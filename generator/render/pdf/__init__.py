"""Finished faces to PDF pages, and those to pixels."""
