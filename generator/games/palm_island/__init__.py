"""Palm Island, designed by Jon Mietling. docs/games/palm-island.md lists the rulings."""

from generator.games.palm_island.rules import PalmIsland

__all__ = ["PalmIsland"]
