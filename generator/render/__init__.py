"""Template to SVG to one PDF page for each distinct face, with every check of what is drawn."""
