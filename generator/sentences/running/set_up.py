"""Fills the zones that start with a deck, and gives the counters their starting values."""

from collections import Counter
from random import Random

from generator.engine import Kit
from generator.problems import counted, quoted
from generator.sentences.reading.problems import SentenceProblems
from generator.sentences.running.layers.card_acts import CardActs
from generator.sentences.table.zones import BOX, REMOVED
from generator.sentences.tree.kinds import BLANKS
from generator.sentences.tree.nodes import ZoneKind
from generator.sentences.tree.program import Program


def check_shares(program: Program, kit: Kit, problems: SentenceProblems) -> None:
    """Reports a deck that each player starts with, if it does not split into identical sets."""
    for zone in program.zones:
        for deck in zone.decks if zone.each_player and kit.players > 1 else ():
            cards = kit.cards(deck)
            copies = Counter(card.design for card in cards)
            odd = next((card for card in cards if copies[card.design] % kit.players), None)
            if odd or any(kit.removed(deck, pile) for pile in kit.piles(deck)):
                cause = "its cards are removed at random"
                if odd:
                    held = counted(copies[odd.design], "copy", "copies")
                    cause = f"it has {held} of {quoted(odd)}"
                problems.error(
                    zone.origin,
                    f"each player's {zone.name} starts with the same cards, and with "
                    f"{kit.players} players, {deck} cannot be "
                    f'split so, since {cause}. Give counts such as "2 per player", or start a '
                    'shared zone with it, and "Deal".',
                )


def set_up(state: CardActs) -> None:
    layout = state.layout
    zones: list[list[int]] = [[] for _ in layout.zones]
    mixed: list[tuple[list[int], int]] = []
    for kind in layout.program.zones:
        if kind.decks:
            mixed += _fill(state, kind, zones)
    used = {card for cards in zones for card in cards}
    zones[BOX] = [card for card in range(len(layout.cards)) if card not in used]
    state.table.arrange(zones)
    state.zones = zones
    for cards, zone in mixed:
        state.table.mix(cards, zone)
    _start_counters(state)


def _fill(state: CardActs, kind: ZoneKind, zones: list[list[int]]) -> list[tuple[list[int], int]]:
    """Fills a zone from its decks. Returns each set of cards shuffled together, with its zone."""
    layout, kit = state.layout, state.layout.kit
    first, players = layout.first_zone[kind], len(layout.seats)
    shared_out = kind.each_player and players > 1
    mixed, piles = [], []
    for deck in reversed(kind.decks):
        deal = kit.deal(deck, Random(f"{state.luck}/{deck}"))
        for name in reversed(deal.piles):
            pile = [card.serial for card in deal.piles[name]]
            removed = [card.serial for card in deal.removed[name]]
            zones[REMOVED] += removed
            mixed.append((pile + removed if kind.sight == "hidden" else removed, REMOVED))
            piles.append(pile)
    if shared_out:
        mixed = []
        for seat in layout.seats:
            for pile in piles:
                share = state.shuffled(sorted(pile)[seat::players], layout.zone_names[first + seat])
                zones[first + seat] += share
                mixed += [(share, first + seat)] if kind.sight == "hidden" else []
    else:
        zones[first] = [card for pile in piles for card in pile]
    for number in range(first, first + (players if kind.each_player else 1)):
        if kind.sight != "hidden":
            zones[number].sort(reverse=True)  # the first card written is on top
        elif len(kind.decks) > 1:
            zones[number] = state.shuffled(zones[number], layout.zone_names[number])
            mixed.append((zones[number].copy(), number))
    return mixed


def _start_counters(state: CardActs) -> None:
    layout, observer = state.layout, state.observer
    starts = dict(zip(layout.program.counters, state.code.starts, strict=True))
    state.observer = None
    with state.evaluating():
        for address, (counter, holder) in enumerate(layout.counters):
            if counter is None:
                continue
            if counter.holder in ("table", "player"):
                state.set(address, starts[counter](state, state.frame, holder or 0))
            elif holder == -1:
                state.counters[address] = BLANKS[counter.kind]
            else:
                state.set(address, starts[counter](state, state.frame, 0, holder))
    state.starting, state.observer = tuple(state.counters), observer
