"""Reads the short declarations of a rules file: zones, events and teams."""

from collections.abc import Mapping, Sequence
from typing import Literal

from generator.engine.sides import Teams
from generator.problems import Refusal, counted, listed, nearest, quoted, suggest
from generator.sentences.reading.lines import Passage, phrase_of
from generator.sentences.reading.problems import SentenceProblems
from generator.sentences.reading.words import Key, key_of, number_of, words_in
from generator.sentences.tree.nodes import Routine, ZoneKind
from generator.sentences.tree.program import Event, Trigger

Sight = Literal["open", "private", "hidden"]

EACH_PLAYER = (("each", "player"), ("per", "player"))
_SIGHTS: dict[Key, Sight] = {("open",): "open", ("private",): "private", ("hidden",): "hidden"}
_QUALIFIERS = ("open", "private", "hidden", "each player", "starts with DECK", "refills from ZONE")
_EVENTS = {
    Event.KNOCKED_OUT: ("knocked out", "player is knocked out"),
    Event.TURN_STARTS: ("start of turn", "turn starts", "turn begins"),
    Event.TURN_ENDS: ("end of turn", "turn ends"),
}


def refuse_each_team(text: str) -> None:
    if key_of(text) in (("each", "team"), ("per", "team")):
        raise Refusal(
            f'unknown {quoted(text)}. Write "each player", and read a team\'s total as in "your '
            "team's tricks\"."
        )


def read_zones(
    written: Mapping[str, Passage], decks: Sequence[str], is_solo: bool, problems: SentenceProblems
) -> list[ZoneKind]:
    """The zones under "zones". No deck may start in two of them."""
    zones = {name: ZoneKind(name, passage.origin) for name, passage in written.items()}
    for name, passage in written.items():
        with problems.declaring(name, passage.origin):
            _qualify(zones[name], phrase_of(passage), zones, decks)
    holders: dict[str, ZoneKind] = {}
    for zone in zones.values():
        with problems.declaring(zone.name, zone.origin):
            _check_zone(zone, is_solo)
            for deck in zone.decks:
                if holders.setdefault(deck, zone) is not zone:
                    raise Refusal(
                        f"{holders[deck].name} already starts with {deck}. Move some of its cards "
                        'here with a sentence in "play".'
                    )
    return list(zones.values())


def _qualify(
    zone: ZoneKind, text: str, zones: Mapping[str, ZoneKind], decks: Sequence[str]
) -> None:
    sights = []
    for qualifier in filter(None, map(str.strip, text.split(","))):
        key, words = key_of(qualifier), words_in(qualifier)
        rest = qualifier[words[1].end :].strip() if len(words) > 2 else ""
        if key in _SIGHTS:
            sights.append(_SIGHTS[key])
        elif key in EACH_PLAYER:
            zone.each_player = True
        elif key[:2] == ("start", "with"):
            is_one = _named(rest, decks)
            for deck in [rest] if is_one else rest.replace("+", " and ").split(" and "):
                zone.decks.append(_named(deck, decks) or _unknown("deck", deck, decks))
        elif key[:2] == ("refill", "from"):
            source, keeps, top = rest.partition(" except ")
            zone.refills_from = zones[_named(source, zones) or _unknown("zone", source, zones)]
            if keeps:
                _leave_top(zone, top)
        elif key[:1] == ("except",) and zone.refills_from:
            _leave_top(zone, qualifier[words[0].end :])
        else:
            refuse_each_team(qualifier)
            raise Refusal(f"unknown {quoted(qualifier)}. {suggest(qualifier, _QUALIFIERS)}")
    if len(sights) != 1:
        raise Refusal(
            f'say once who sees {zone.name}: "open" for everyone, "private" for its owner, or '
            '"hidden" for nobody.'
        )
    zone.sight = sights[0]


def _leave_top(zone: ZoneKind, text: str) -> None:
    if set(key_of(text)) - {"its", "card"} != {"top"}:
        raise Refusal(f'unknown "except {text.strip()}". Write "except its top".')
    zone.leaves_top = True


def _named(text: str, names: Sequence[str] | Mapping[str, object]) -> str | None:
    key = key_of(text)
    if text.strip() in names:
        return text.strip()
    return next((name for name in names if key in (key_of(name), ("your", *key_of(name)))), None)


def _unknown(what: str, text: str, names: Sequence[str] | Mapping[str, object]) -> str:
    raise Refusal(f"there is no {what} {quoted(text.strip())}. {suggest(text.strip(), names)}")


def _check_zone(zone: ZoneKind, is_solo: bool) -> None:
    if zone.sight == "private" and not zone.each_player:
        zone.each_player = True
        if not is_solo:
            raise Refusal(f"a private zone needs an owner:\n{zone.name}: each player, private")
    source = zone.refills_from
    if source is None:
        return
    if source is zone:
        raise Refusal(f"{zone.name} cannot refill from itself. Name another zone.")
    if zone.sight != "hidden":
        raise Refusal(
            "only a hidden zone refills by itself. To top this one up, write a sentence such as "
            f'"Refill the {zone.name} to 5 cards from the {source.name}".'
        )
    if source.each_player and not zone.each_player:
        raise Refusal(
            f"each player has their own {source.name}, and there is one {zone.name}. Give both "
            '"each player", or neither.'
        )


def read_trigger(name: str, routine: Routine, zones: Sequence[ZoneKind]) -> Trigger:
    """The event that a name under "when" stands for."""
    key = tuple(stem for stem in key_of(name) if stem not in ("a", "your", "each", "every", "at"))
    for event, spellings in _EVENTS.items():
        if key in map(key_of, spellings):
            return Trigger(event, routine)
    key = key[1:] if key[:1] == ("card",) else key
    for zone in zones:
        if key == key_of(f"enters {zone.name}"):
            return Trigger(Event.ENTERS, routine, zone)
        if key == key_of(f"leaves {zone.name}"):
            return Trigger(Event.LEAVES, routine, zone)
    known = [spellings[0] for spellings in _EVENTS.values()]
    passing = [f"a card {verb} {zone.name}" for zone in zones for verb in ("enters", "leaves")]
    close = nearest(name, known + passing)
    choices = listed([*known, "a card enters ZONE", "a card leaves ZONE"], "or")
    advice = f'Did you mean "{close}"?' if close else f"Choose from {choices}."
    raise Refusal(f"unknown event {quoted(name)}. {advice}")


def read_teams(passage: Passage, players: int) -> Teams:
    """Each team's seats. "2" seats two teams turn about, and "1 and 3, 2 and 4" names them."""
    key = key_of(passage.text)
    number = 1 if key == ("everyone",) else number_of(key[0]) if len(key) == 1 else None
    if isinstance(number, int) and number > 0:
        if players % number:
            raise Refusal(
                f"{counted(players, 'player')} cannot make {number} even teams. Change the game's "
                '"players", or name the seats, like "1 and 3, 2".'
            )
        return tuple(tuple(range(first, players, number)) for first in range(number))
    teams = [
        [stem for stem in key_of(team) if stem not in ("and", "player", "seat")]
        for team in passage.text.split(",")
    ]
    seats = [seat for team in teams for seat in team]
    if not seats or not all(isinstance(number_of(seat), int) for seat in seats):
        raise Refusal(
            '"teams" is how many there are, like "2", or their seats: "1 and 3, 2 and 4".'
        )
    numbered = [[int(number_of(seat) or 0) - 1 for seat in team] for team in teams]
    present = [[seat for seat in team if seat < players] for team in numbered]
    if sorted(seat for team in present for seat in team) != list(range(players)):
        raise Refusal(f"put each seat from 1 to {players} in one team.")
    return tuple(tuple(sorted(team)) for team in present if team)
