"""Runs a deck's `checks` against the deck as printed for each player count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.model import Card, Check, Deck
from generator.model.counts import for_players
from generator.model.values import BLANK, Value, as_text, from_text, is_number, same_value
from generator.problems import Location, Problem, counted, listed, nearest, quoted


@dataclass(frozen=True)
class CheckResult:
    """One demand at one player count. `culprits` are the cards that break it, where some do."""

    location: Location
    deck: str
    about: str
    players: int | None
    expected: str
    found: str
    ok: bool
    why: str = ""
    fix: str = ""
    culprits: tuple[tuple[Card, str], ...] = ()

    def to_json(self) -> dict[str, object]:
        return {
            "deck": self.deck,
            "check": self.about,
            "expected": self.expected,
            "found": self.found,
            "ok": self.ok,
        }


def matches(card: Card, where: Mapping[str, Sequence[Value]]) -> bool:
    """A field that is a list matches through any of its items."""
    for name, wanted in where.items():
        if not any(same_value(item, one) for item in items_of(card.get(name)) for one in wanted):
            return False
    return True


def items_of(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def check_deck(deck: Deck, players: int | None) -> Iterator[CheckResult]:
    for check in deck.checks:
        for about, cards in _groups(deck, check):
            printed = [card for card in cards if card.count.at(players)]
            yield from _check_number(deck, check, about, printed, players)
            yield from _check_values(deck, check, about, printed, players)
    for pile, pile_count in deck.piles(players).items():
        if pile_count.in_play < 0:
            yield CheckResult(
                deck.removals_location or deck.location,
                deck.id,
                f"cards to remove from {pile or 'the deck'}",
                players,
                f"at most {pile_count.printed}",
                str(pile_count.removed),
                ok=False,
                fix="Remove fewer, or add cards.",
            )


def idle_checks(deck: Deck) -> Iterator[Problem]:
    """A misspelt value in `where` matches no card, so most checks would pass unseen."""
    for check in deck.checks:
        for name, wanted in check.where.items():
            held = {as_text(item) for card in deck.cards for item in items_of(card.get(name))}
            for value in wanted:
                if not isinstance(value, str) or not value or value in held:
                    continue
                if meant := nearest(value, sorted(held)[:1000]):
                    text = f'no card has {name} {quoted(value)}. Did you mean "{meant}"?'
                    yield Problem("warning", check.location, text)


def _groups(deck: Deck, check: Check) -> Iterator[tuple[str, list[Card]]]:
    chosen = [card for card in deck.cards if card.count.most and matches(card, check.where)]
    terms = [f"{name} {listed(map(as_text, wanted), 'or')}" for name, wanted in check.where.items()]
    if check.per is None:
        yield _describe(terms), chosen
        return
    # A pile with none of the cards asked for must fail, not go unmentioned.
    groups: dict[str, list[Card]] = {}
    if check.per == deck.pile_field and check.per not in check.where:
        groups = {pile: [] for pile, count in deck.piles(None).items() if pile or count.printed}
    for card in chosen:
        for value in dict.fromkeys(map(as_text, items_of(card.get(check.per)))):
            groups.setdefault(value, []).append(card)
    for value, cards in groups.items():
        yield _describe([*terms, f"{check.per} {value or 'blank'}"]), cards
    if not groups:
        yield _describe(terms), []


def _describe(terms: list[str]) -> str:
    return f"cards with {' and '.join(terms)}" if terms else "cards"


def _check_number(
    deck: Deck, check: Check, about: str, cards: list[Card], players: int | None
) -> Iterator[CheckResult]:
    found = sum(card.count.at(players) for card in cards)
    for words, count, is_floor, is_ceiling in (
        ("", check.count, True, True),
        ("at least ", check.at_least, True, False),
        ("at most ", check.at_most, False, True),
    ):
        if count is not None:
            wanted = count.at(players)
            short = is_floor and found < wanted
            over = is_ceiling and found > wanted
            change = f"{'Add' if short else 'Remove'} {counted(abs(wanted - found), 'card')}"
            yield CheckResult(
                check.location,
                deck.id,
                about,
                players,
                f"{words}{wanted}",
                str(found),
                ok=not (short or over),
                why=check.why,
                fix=f"{change}, or change this check.",
            )


class _FieldTest(NamedTuple):
    """What one demand on a field found. Each culprit comes with its value, in words."""

    field: str
    expected: str
    found: str
    culprits: list[tuple[Card, str]]


def _check_values(
    deck: Deck, check: Check, about: str, cards: list[Card], players: int | None
) -> Iterator[CheckResult]:
    tests = []
    if check.field and check.between:
        tests.append(_between(cards, check.field, *check.between))
    if check.field and check.one_of is not None:
        tests.append(_one_of(cards, check.field, check.one_of))
    if check.unique:
        tests.append(_unique(cards, check.unique, players))
    for test in tests:
        yield CheckResult(
            check.location,
            deck.id,
            f"{test.field} of {about}",
            players,
            test.expected,
            test.found,
            ok=not test.culprits,
            why=check.why,
            fix=f"Change the card, or the check at {check.location}.",
            culprits=tuple(test.culprits),
        )


def _between(cards: list[Card], name: str, low: float, high: float) -> _FieldTest:
    numbers, others, culprits = [], [], []
    for card in cards:
        value = card.get(name)
        number = _as_number(value)
        if number is None:
            others.append(_shown(value))
        else:
            numbers.append(number)
        if number is None or not low <= number <= high:
            culprits.append((card, _shown(value)))
    seen = list(dict.fromkeys(others))
    if numbers:
        seen.insert(0, f"{min(numbers)} to {max(numbers)}")
    return _FieldTest(name, f"{low} to {high}", listed(seen, most=6) or "no cards", culprits)


def _one_of(cards: list[Card], name: str, allowed: Sequence[Value]) -> _FieldTest:
    seen = dict.fromkeys(as_text(card.get(name)) or "blank" for card in cards)
    strays = [card for card in cards if _has_stray(card.get(name), allowed)]
    culprits = [(card, _shown(card.get(name))) for card in strays]
    return _FieldTest(name, listed(map(as_text, allowed), "or"), listed(seen), culprits)


def _unique(cards: list[Card], name: str, players: int | None) -> _FieldTest:
    copies: Counter[str] = Counter()
    for card in cards:
        copies[as_text(card.get(name))] += card.count.at(players)
    repeated = {value: number for value, number in copies.items() if number > 1 and value}
    culprits = []
    for card in cards:
        value = as_text(card.get(name))
        if value in repeated:
            culprits.append((card, f"{quoted(value)} on {repeated[value]} cards"))
    found = f"{len(repeated)} repeated" if repeated else "all different"
    return _FieldTest(name, "all different", found, culprits)


def _has_stray(value: Value, allowed: Sequence[Value]) -> bool:
    return not all(any(same_value(item, choice) for choice in allowed) for item in items_of(value))


def _as_number(value: Value) -> float | None:
    """A number in quotes counts too."""
    number = from_text(value) if isinstance(value, str) else value
    return number if isinstance(number, int | float) and is_number(number) else None


def _shown(value: Value) -> str:
    if value == BLANK:
        return "a blank"
    if is_number(value):
        return str(value)
    return quoted(as_text(value))


def failures(results: Iterable[CheckResult], player_counts: Sequence[int | None]) -> list[Problem]:
    """One problem for each failure, however many player counts it fails at."""
    failed: dict[tuple[Location, str, str], list[int | None]] = defaultdict(list)
    for result in results:
        if result.ok:
            continue
        advice = result.fix
        if result.why:
            advice = f"{result.why.rstrip('.')}. {advice}".removesuffix(" ")
        faults = [(card.location, found) for card, found in result.culprits]
        for location, found in faults or [(result.location, result.found)]:
            text = f"{result.about}: expected {result.expected}, found {found}"
            failed[location, text, advice].append(result.players)
    return [
        Problem("error", location, f"{text}{when(players, player_counts)}. {advice}")
        for (location, text, advice), players in failed.items()
    ]


def when(players: Iterable[int | None], player_counts: Sequence[int | None]) -> str:
    """ " with 5-6 players", or nothing when it is so at every player count of the game."""
    some = set(players)
    return "" if some >= set(player_counts) or None in some else f" with {for_players(some)}"
