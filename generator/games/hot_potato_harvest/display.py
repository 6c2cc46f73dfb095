"""The table as `play` draws it."""

from itertools import zip_longest
from textwrap import wrap

from generator.engine import Area, player_name
from generator.games.hot_potato_harvest.components import CardSet, Components
from generator.games.hot_potato_harvest.moves import Cell, packet
from generator.games.hot_potato_harvest.view import View
from generator.games.hot_potato_harvest.weather import MEANINGS, keywords

WIDTH = 72


def show_table(view: View, components: Components) -> list[Area]:
    """The viewer's own cards come last, next to the menu."""
    rivals = [seat for seat in range(len(view.farms)) if seat != view.seat]
    areas = [
        _round(view, components),
        *(_farm(view, seat, components) for seat in (*rivals, view.seat)),
    ]
    if given_away := _given_away(view, components):
        areas.append(Area("What the others know of your face-down cards", _in_pairs(given_away)))
    seasons = components.settings.seasons
    hand = sorted(view.hand, key=lambda card: (seasons.index(card.season), card.serial))
    return [*areas, Area("Your hand", _in_pairs([packet(card) for card in hand]) or [["empty"]])]


def _in_pairs(cells: list[str]) -> list[tuple[str, str]]:
    return list(zip_longest(cells[::2], cells[1::2], fillvalue=""))


def _given_away(view: View, components: Components) -> list[str]:
    known = {
        cell: _both_clues(clue, components) for cell, clue in view.farms[view.seat].clues.items()
    }
    nothing = _both_clues(components.all_seeds, components)
    return [f"{cell} {', '.join(known[cell])}" for cell in sorted(known) if known[cell] != nothing]


def _round(view: View, components: Components) -> Area:
    played = len(view.past_weather)
    title, lines = "Set-up", []
    if played:
        card = view.past_weather[-1]
        title = f"Round {played} of {played + view.rounds_left}"
        lines.append(" ".join([f"Weather: {card.name}.", *(MEANINGS[k] for k in keywords(card))]))
    lines.append(f"Season: {view.season}, then {components.season_after(view.season)}.")
    lines.append(f"Seeds: {view.seeds_left} to draw, {len(view.discards)} discarded.")
    if view.agenda:
        step, seat = view.agenda[-1]
        times = view.agenda.count((step, seat))
        left = f" ({times} left)" if times > 1 else ""
        lines.append(f"{player_name(seat)} is to {step.value}{left}.")
    if view.loot:
        lines.append(f"Won: {packet(view.loot)}.")
    lines.append("Cards in [brackets] are face down.")
    return Area(title, [[part] for line in lines for part in wrap(line, WIDTH)])


def _farm(view: View, seat: int, components: Components) -> Area:
    farm = view.farms[seat]
    you = " (you)" if seat == view.seat else ""
    title = (
        f"{player_name(seat)}{you}: score {farm.score}, "
        f"harvests {len(farm.harvests)}, hand {farm.hand_size}"
    )
    rows = []
    for row in components.rows:
        plots = [(cell, *_plot(view, seat, cell, components)) for cell in row]
        rows.append([f"{cell} {first}" for cell, first, _ in plots])
        if any(second for _, _, second in plots):
            rows.append([f"   {second}" if second else "" for _, _, second in plots])
    return Area(title, rows)


def _plot(view: View, seat: int, cell: Cell, components: Components) -> tuple[str, str]:
    """Two lines of text for one cell."""
    farm = view.farms[seat]
    if card := farm.up.get(cell):
        return card.name, f"{card.colour}, {card.season}"
    if cell not in farm.clues:
        return "-", ""
    if seat == view.seat:
        card = view.down[cell]
        return f"[{card.name}]", f"{card.colour}, {card.season}"
    colour, season = _both_clues(farm.clues[cell], components)
    return f"[{colour}]", season


def _both_clues(clue: CardSet, components: Components) -> tuple[str, str]:
    return _clue(clue, "colour", components), _clue(clue, "season", components)


def _clue(clue: CardSet, trait: str, components: Components) -> str:
    """What is known of a card's colour or season, in the fewest words."""
    having = components.having[trait]
    could_be = [value for value, cards in having.items() if cards & clue]
    is_not = [value for value in having if value not in could_be]
    if not is_not:
        return f"any {trait}"
    if len(could_be) <= len(is_not):
        return " or ".join(could_be)
    return "not " + " or ".join(is_not)
