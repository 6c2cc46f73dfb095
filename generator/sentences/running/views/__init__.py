"""What one seat may see of a game, and how `play` lays that out."""
