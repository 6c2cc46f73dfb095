"""Fills a template with the source values, and then prints its words in another language."""
