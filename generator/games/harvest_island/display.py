"""The table as one player sees it, in words."""

from collections import Counter
from collections.abc import Iterable
from math import isinf

from generator.engine import Area, count_text, player_name
from generator.games.harvest_island.components import Components, fruit_label
from generator.games.harvest_island.farm import Field
from generator.games.harvest_island.view import View


def show_table(view: View, components: Components) -> list[Area]:
    # The player's own farm comes last, next to the menu.
    seats = [*range(view.seat + 1, components.players), *range(view.seat + 1)]
    return [_board(components, view), *(_farm(view, seat) for seat in seats)]


def _board(components: Components, view: View) -> Area:
    piles = [
        f"{name} {size}" for name, size in components.piles_left(view.cards_left).items() if size
    ]
    weather = "calm"
    if view.weather:
        limit = components.settings.catastrophe_at
        weather = f"{view.weather[0].name} x{len(view.weather)} (a catastrophe at {limit})"
    full_at = f" (replaces the Supply at {components.settings.storage_limit})"
    return Area(
        "Season Board",
        [
            ("Turn", _stage(view)),
            ("Piles", _row(pile.strip() for pile in piles)),
            ("Weather", weather),
            ("Supply", _row(map(fruit_label, view.supply))),
            ("Storage", _row(map(fruit_label, view.storage)) + full_at),
            ("Fertilisers", str(view.fertilisers)),
        ],
    )


def _stage(view: View) -> str:
    if view.over:
        return "The game is over"
    if view.struck:
        return f"{player_name(view.struck[0])} chooses where the catastrophe strikes"
    doing = (
        f"has {count_text(view.plays_left, 'card')} to play" if view.plays_left else "is drawing"
    )
    if not view.cards_left:
        doing += " (last round)"
    return f"{player_name(view.active)} {doing}"


def _farm(view: View, seat: int) -> Area:
    farm = view.farms[seat]
    harvested = count_text(farm.harvested, "card")
    if seat == view.seat:
        hand = sorted(map(fruit_label, view.hand))
        harvested += f", {count_text(sum(card.points for card in view.harvested), 'point')}"
    else:
        backs = Counter(farm.backs).items()
        hand = [*map(fruit_label, farm.shown)]
        hand += [count_text(number, f"{season} card".strip()) for season, number in backs]
    if farm.fertilisers:
        hand.append(count_text(farm.fertilisers, "Fertiliser"))
    medals = [
        f"{name} at {claim.marker}" for name, claim in view.claims.items() if claim.seat == seat
    ]
    rows = [*map(_field, farm.fields), ("Harvested", harvested)]
    if medals:
        rows.append(("Medals", _row(medals)))
    title = player_name(seat) + (" (you)" if seat == view.seat else "")
    return Area(title, [*rows, ("Hand", _row(hand))])


def _field(field: Field) -> tuple[str, str]:
    holds = "any" if isinf(field.plot.holds) else field.plot.holds
    heading = f"{field.plot.name.capitalize()} {field.size}/{holds}"
    if field.seed is None:
        return heading, "no seed"
    growing = [str(int(card.points)) for card in field.fruit]
    if field.fertilisers:
        growing.append(count_text(len(field.fertilisers), "Fertiliser"))
    return heading, f"{field.seed.name}: {', '.join(growing) or 'seed only'}"


def _row(items: Iterable[str]) -> str:
    return ", ".join(items) or "empty"
