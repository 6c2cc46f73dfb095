"""Fonts, line breaks and the place of every glyph."""
