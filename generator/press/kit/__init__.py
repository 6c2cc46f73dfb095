"""Plans a game's whole kit, and writes its PDFs."""
