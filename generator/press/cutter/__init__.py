"""Sheets for a cutting machine: its marks, what lies between them, and the paths to cut."""
