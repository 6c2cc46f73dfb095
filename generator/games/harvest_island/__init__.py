"""Harvest Island, by Chih-Fan Chen. docs/games/harvest-island.md gives the rulings."""

from generator.games.harvest_island.rules import HarvestIsland

__all__ = ["HarvestIsland"]
