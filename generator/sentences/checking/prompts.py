"""Words each choice as a question to a player, with none of the tests and terms of its source."""

from collections.abc import Sequence

from generator.sentences.tree import nodes, ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.walk import is_act, phrases_in, statements_in, zones_behind

_NO_LIMIT = 10**9
_STATEMENTS_READ = 8


def write_prompts(routine: nodes.Routine) -> None:
    """Gives each choice a prompt, such as "Build: choose a card from your hand to discard."."""
    card = routine.origin.card
    title = routine.name if routine.is_step else card.name if card and not routine.is_shared else ""
    statements = list(statements_in(routine.body))
    for index, choice in enumerate(statements):
        if isinstance(choice, nodes.Choose):
            following = statements[index + 1 : index + _STATEMENTS_READ]
            words = f"{_what(choice)}{_source(choice)}{_purpose(choice, following)}."
            choice.prompt = f"{title}: choose {words}" if title else f"Choose {words}"
        elif isinstance(choice, nodes.Offer):
            choice.prompt = f"{title}: what do you do?" if title else "What do you do?"


def _what(choice: nodes.Choose) -> str:
    if choice.count is None:
        return choice.topic
    fewest, most = _number(choice.fewest), _number(choice.count)
    if not choice.may_stop:
        many = most
    elif most == str(_NO_LIMIT):
        many = f"at least {fewest}" if fewest else "" if choice.fewest else "any"
    else:
        many = most and (f"{fewest} to {most}" if fewest else f"up to {most}")
    cards = f"{many} {'card' if most == '1' else 'cards'}".lstrip()
    return f"{choice.meld.name} of {cards}" if choice.meld else cards


def _number(phrase: Phrase | None) -> str:
    return str(phrase.value) if isinstance(phrase, nodes.Constant) else ""


def _source(choice: nodes.Choose) -> str:
    if choice.register.kind not in (Kind.CARD, Kind.CARDS):
        return ""
    names = [*dict.fromkeys(map(_zone_name, zones_behind(choice.options)))]
    return f" from {' or '.join(names)}" if names and all(names) else ""


def _zone_name(zone: Phrase) -> str:
    if not (isinstance(zone, nodes.Lookup) and isinstance(zone.what, nodes.ZoneKind)):
        return ""
    if zone.operands in ((), (nodes.ACTOR,)):
        return f"{'your' if zone.operands else 'the'} {zone.what.name}"
    return f"a player's {zone.what.name}"


def _purpose(choice: nodes.Choose, following: Sequence[Statement]) -> str:
    """Where the cards go next, or what the number or word is for."""
    if choice.verb not in ("Choose", "Move"):
        return f" to {choice.verb.lower()}"
    is_of_cards = choice.register.kind in (Kind.CARD, Kind.CARDS)
    names = {choice.register}
    for one in following:
        if isinstance(one, nodes.Remember) and one.phrase in names:
            if not is_of_cards:
                return f" ({one.register.name})"
            names.add(one.register)
        elif isinstance(one, nodes.Choose | nodes.Remember | nodes.ForEach):
            is_alias = isinstance(one, nodes.Remember) and one.site is choice.site
            names -= set() if is_alias else {one.register}
        elif isinstance(one, nodes.Heading):
            break
        elif is_of_cards and is_act(one, ops.MOVE):
            cards, _, to, *_ = one.operands
            is_these = cards in names or (cards.operands[1:] == () and names & {*cards.operands})
            if is_these and (zone := _zone_name(to)):
                return f" to move to {zone}"
        elif not is_of_cards and is_act(one, ops.SET) and names & {*phrases_in(one.operands[1])}:
            counter = getattr(one.operands[0], "what", None)
            return f" ({counter.name})" if counter else ""
    return ""
