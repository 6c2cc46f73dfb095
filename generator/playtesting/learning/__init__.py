"""The learned bot: how it chooses, and how it learns from the games that it has played."""
