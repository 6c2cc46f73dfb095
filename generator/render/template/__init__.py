"""Fills a Jinja template with one card, in a sandbox."""
