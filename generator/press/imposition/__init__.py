"""Lays faces out on sheets. It is pure geometry, and is tested without a PDF."""
