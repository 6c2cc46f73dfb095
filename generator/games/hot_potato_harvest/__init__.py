"""Hot Potato Harvest. docs/games/hot-potato-harvest.md has the rulings."""

from generator.games.hot_potato_harvest.rules import HotPotatoHarvest

__all__ = ["HotPotatoHarvest"]
