"""Which of our phrases, and which of the designer's names, one game's kit can print."""

from generator.model.game import Game, Piece
from generator.model.phrase_catalogue import catalogue
from generator.model.phrases.wording import printed_name, printed_title

_LARGE = 80
"""A piece that is no longer than this, in millimetres, shares a sheet even of A6."""


def phrases_for(game: Game, place: str = "") -> list[str]:
    """The phrases that the game can print with any options: all, or those of one `place`."""
    has: dict[str, object] = {
        "any": True,
        "cards": game.decks,
        "pieces": game.pieces,
        "large": _large_pieces(game),
        "removals": any(deck.removals for deck in game.decks.values()),
        "rulebook": game.rulebook,
        "routes": any(part.routes for one in game.boards.values() for part in one.parts.values()),
        **{piece.shape: True for piece in game.pieces.values()},
    }
    # With no rulebook, the guide of `export pnp` still says how to join tiles, on some papers.
    return [
        phrase
        for phrase, entry in catalogue().items()
        if place in ("", entry.place)
        and has.get(entry.needs)
        and (game.rulebook or entry.place != "rulebook" or entry.needs == "large")
    ]


def names_on_sheets(game: Game) -> list[str]:
    """The designer's words that its sheets can show, as they print."""
    names = (printed_name(piece, game.translator) for piece in _large_pieces(game))
    return [printed_title(game), *names]


def _large_pieces(game: Game) -> list[Piece]:
    """Those that may get a sheet of their own, or tiles. What folds up is larger when flat."""
    return [
        piece
        for piece in game.pieces.values()
        if max(piece.size) * (4 if piece.shape == "die" else 1) > _LARGE
        or piece.shape in ("box", "lidded box", "lid")
    ]
