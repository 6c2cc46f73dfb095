"""The heuristic and search bots. They are no part of the rules."""
