"""Sheets, marks, tiles, boxes and rulebooks: from faces to the PDFs of a kit."""
