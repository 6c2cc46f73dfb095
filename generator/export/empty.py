"""Says why a game has nothing for a target."""

from generator.export.targets import TABLES, TARGETS
from generator.model import Game


def why_empty(target: str, game: Game, players: int | None) -> str | None:
    """None if it has something."""
    decks = list(game.decks.values())
    if target == "csv" and players is None and any(deck.cards for deck in decks):
        return None  # a list keeps the cards whose count is 0
    if any(deck.printed(players) for deck in decks):
        return None
    pieces = [piece for piece in game.pieces.values() if piece.printed(players)]
    if not pieces:
        if not any(component.cards for component in game.components):
            return "this game has no cards or pieces. Add some."
        if players:
            return f"every count is 0 with --players {players}. Give another number, or none."
        return "every count is 0. Raise one."
    if TARGETS[target].cards_only:
        return f'{target} takes only cards, and this game prints only pieces. Try "export png".'
    if target in TABLES and all(piece.shape == "box" for piece in pieces):
        return f'{target} leaves out boxes, and this game prints nothing else. Try "export png".'
    return None
