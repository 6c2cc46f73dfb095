"""The state that compiled blocks play on, and what each seat sees of it."""
