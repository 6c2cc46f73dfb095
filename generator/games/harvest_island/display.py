"""The table as one player sees it, in words."""

from collections import Counter
from collections.abc import Iterable
from math import isinf

from generator.engine import Area
from generator.games.harvest_island.components import Box
from generator.games.harvest_island.farm import Field
from generator.games.harvest_island.view import View
from generator.games.harvest_island.wording import counted, face, player


def show(box: Box, view: View) -> list[Area]:
    # The player's own farm comes last, next to the menu.
    seats = [*range(view.seat + 1, box.players), *range(view.seat + 1)]
    return [_board(box, view), *(_farm(view, seat) for seat in seats)]


def _board(box: Box, view: View) -> Area:
    piles = [f"{name} {size}" for name, size in box.piles_left(view.cards_left).items() if size]
    weather = "calm"
    if view.weather:
        limit = box.settings.catastrophe_at
        weather = f"{view.weather[0].name} x{len(view.weather)} (a catastrophe at {limit})"
    full_at = f" (replaces the Supply at {box.settings.storage_limit})"
    return Area(
        "Season Board",
        [
            ("Turn", _stage(view)),
            ("Piles", _row(pile.strip() for pile in piles)),
            ("Weather", weather),
            ("Supply", _row(map(face, view.supply))),
            ("Storage", _row(map(face, view.storage)) + full_at),
            ("Fertilisers", str(view.fertilisers)),
        ],
    )


def _stage(view: View) -> str:
    if view.over:
        return "The game is over"
    if view.struck:
        return f"{player(view.struck[0])} chooses where the catastrophe strikes"
    doing = f"has {counted(view.plays_left, 'card')} to play" if view.plays_left else "is drawing"
    return f"{player(view.active)} {doing}" + ("" if view.cards_left else " (last round)")


def _farm(view: View, seat: int) -> Area:
    farm = view.farms[seat]
    harvested = counted(farm.harvested, "card")
    if seat == view.seat:
        hand = sorted(map(face, view.hand))
        harvested += f", {counted(sum(card.points for card in view.harvested), 'point')}"
    else:
        backs = Counter(farm.backs).items()
        hand = [*map(face, farm.shown)]
        hand += [counted(number, f"{season} card".strip()) for season, number in backs]
    if farm.fertilisers:
        hand.append(counted(farm.fertilisers, "Fertiliser"))
    medals = [
        f"{name} at {claim.marker}" for name, claim in view.claims.items() if claim.seat == seat
    ]
    rows = [*map(_field, farm.fields), ("Harvested", harvested)]
    if medals:
        rows.append(("Medals", _row(medals)))
    title = player(seat) + (" (you)" if seat == view.seat else "")
    return Area(title, [*rows, ("Hand", _row(hand))])


def _field(field: Field) -> tuple[str, str]:
    holds = "any" if isinf(field.plot.holds) else field.plot.holds
    heading = f"{field.plot.name.capitalize()} {field.size}/{holds}"
    if field.seed is None:
        return heading, "no seed"
    growing = [str(int(card.points)) for card in field.fruit]
    if field.fertilisers:
        growing.append(counted(len(field.fertilisers), "Fertiliser"))
    return heading, f"{field.seed.name}: {', '.join(growing) or 'seed only'}"


def _row(items: Iterable[str]) -> str:
    return ", ".join(items) or "empty"
