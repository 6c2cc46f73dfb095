"""What the words of a phrase mean where they stand: who "you" is, and which card "it" is."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from generator import limits
from generator.problems import Refusal, listed
from generator.sentences.checking.card_fields import Lexicon
from generator.sentences.reading.parser import ParseNode
from generator.sentences.reading.problems import Origin, SentenceProblems
from generator.sentences.reading.words import key_of
from generator.sentences.tree import nodes
from generator.sentences.tree.board_parts import BoardInPlay
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase, Statement
from generator.sentences.tree.ops import Action, Operator


@dataclass(frozen=True)
class Label:
    """A name given by "as"."""

    name: str


@dataclass
class Declarations:
    """All that a game has declared so far."""

    lexicon: Lexicon
    problems: SentenceProblems
    is_solo: bool
    zones: list[nodes.ZoneKind] = field(default_factory=list)
    routines: list[nodes.Routine] = field(default_factory=list)
    label_kinds: dict[Label, Kind] = field(default_factory=dict)
    has_teams: bool = False
    board: BoardInPlay = field(default_factory=BoardInPlay)
    of_spaces: set[nodes.Routine] = field(default_factory=set)
    """The effects of spaces and wedges, in which a bare field is of "this space"."""
    unread: list[str] = field(default_factory=list)
    """The words of the sentences that had a mistake, and so gave no name with "as"."""

    def usual_zone(self, *names: str, fits: Callable[[nodes.ZoneKind], bool]) -> nodes.ZoneKind:
        """The zone of the first of these names, or else the only one that could be meant."""
        for name in names:
            for zone in self.zones:
                if key_of(zone.name) == key_of(name):
                    return zone
        fitting = [zone for zone in self.zones if fits(zone)]
        if len(fitting) != 1:
            choices = listed((zone.name for zone in fitting or self.zones), "or")
            raise Refusal(
                f'this needs a zone called "{names[0]}". Add one, or say which zone you mean'
                + (f": {choices}." if choices else ".")
            )
        return fitting[0]

    def hand(self) -> nodes.ZoneKind:
        return self.usual_zone("hand", fits=lambda zone: zone.sight == "private")

    def deck(self) -> nodes.ZoneKind:
        return self.usual_zone("deck", "draw pile", fits=lambda zone: zone.sight == "hidden")

    def discard(self) -> nodes.ZoneKind:
        sources = [zone.refills_from for zone in self.zones]
        return self.usual_zone("discard", "discard pile", fits=lambda zone: zone in sources)


@dataclass
class Flow:
    """What the sentences so far in one step have named, for later pronouns to stand for."""

    named: set[nodes.Register] = field(default_factory=set)
    implied: set[nodes.Register] = field(default_factory=set)
    """Pronouns that stand for what was drawn, since nothing else was named."""
    unsure: dict[nodes.Register, nodes.Site] = field(default_factory=dict)
    """Pronouns that a later sentence might be thought to have changed."""
    place: nodes.Register | None = None
    """The register "that space" or "that wedge", if it was named since any card was."""
    has_looked: bool = False
    keeps_the_rest: bool = False
    """Whether a choice of cards is to note those that it leaves."""
    temporaries: int = 0
    has_gaps: bool = False
    """Whether an earlier sentence had a mistake, so that what it did is not known."""

    def refusal(self, message: str) -> Refusal:
        """A refusal for lack of an earlier sentence. It is silent if one could not be read."""
        return Refusal("" if self.has_gaps else message)

    def keep_unsure(self, earlier: Collection[nodes.Register]) -> None:
        """Forgets the rivals for "it" that came under a heading, or from another player."""
        self.unsure = {one: site for one, site in self.unsure.items() if one in earlier}

    def name(self, register: nodes.Register) -> None:
        if register.kind in (Kind.SPACE, Kind.WEDGE) or register == nodes.IT:
            self.place = None if register == nodes.IT else register
        self.named.add(register)
        self.implied.discard(register)
        self.unsure.pop(register, None)

    def implies(self, register: nodes.Register) -> bool:
        """Whether a pronoun is free to stand for a card that was only mentioned in passing."""
        if register in self.named:
            return False
        self.implied.add(register)
        self.place = None if register == nodes.IT else self.place
        return True

    def temporary(self, kind: Kind) -> nodes.Register:
        self.temporaries += 1
        return nodes.Register(kind, f"#{self.temporaries}", is_temporary=True)


@dataclass
class TrailingTests:
    """The last tests of the "where" that ends at `end`, if they are not about its cards."""

    end: int
    depth: int
    tests: list[tuple[Operator, Phrase]] = field(default_factory=list)


@dataclass(frozen=True)
class Scope:
    """What pronouns and bare names stand for, at one place in a sentence.

    A bare zone or counter is the `subject`'s, and a bare field is the `card`'s or the `space`'s.
    `you` and `actor` differ in "That player gives you a card". `element` is what the nearest
    "where" is looking at, and `within` holds the cards that "has" asks about.
    """

    game: Declarations
    site: nodes.Site
    flow: Flow = field(default_factory=Flow)
    you: Phrase = nodes.ACTOR
    actor: Phrase = nodes.ACTOR
    subject: Phrase = nodes.ACTOR
    their: Phrase = nodes.THAT_PLAYER
    that_player: Phrase = nodes.THAT_PLAYER
    it: Phrase = nodes.IT
    this_card: Phrase = nodes.THIS_CARD
    that_pile: Phrase = nodes.THAT_PILE
    that_space: Phrase = nodes.THAT_SPACE
    card: Phrase | None = None
    space: Phrase | None = None
    element: nodes.Variable | None = None
    within: Phrase | None = None
    is_possessing: bool = False
    trailing: TrailingTests | None = None
    depth: int = 1

    @property
    def origin(self) -> Origin:
        return self.site.origin

    def phrase(self, part: ParseNode) -> Phrase:
        return phrase_rule[part.rule](part, self)

    def statements(self, part: ParseNode) -> list[Statement]:
        return statement_rule[part.rule](part, self)

    def act(self, action: Action, *operands: Phrase) -> nodes.Act:
        return nodes.Act(self.site, action, operands)

    def meanings(self, part: ParseNode, role: str = "") -> list[Any]:
        return self.game.lexicon.names.meanings(part.key, role or part.rule)

    def looking_at(self, kind: Kind) -> tuple[nodes.Variable, "Scope"]:
        """The scope inside a phrase that goes through cards or players one by one."""
        if self.depth > limits.PHRASE_NESTING:
            raise Refusal(
                f"this looks through cards or players inside one another, past the limit of "
                f"{limits.PHRASE_NESTING} deep. Simplify it."
            )
        each = nodes.Variable(kind, self.depth + 1)
        inside = replace(self, element=each, within=None, depth=self.depth + 1)
        # Inside another "where", "it" is the card or space that the outer one is looking at.
        outer = self.element if self.element and self.element.kind is not Kind.PLAYER else self.it
        if kind is Kind.CARD:
            return each, replace(inside, card=each, it=outer)
        if kind is Kind.SPACE:
            return each, replace(inside, space=each, it=outer)
        if kind is Kind.ZONE:
            return each, replace(inside, it=each, that_pile=each, element=None)
        return each, replace(inside, subject=each, their=each)


Handler = TypeVar("Handler", bound=Callable[..., object])


class Handlers(dict[str, Handler]):
    """The function that gives each rule of the grammar its meaning. Call it to decorate one."""

    def __call__(self, *rules: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            assert self.keys().isdisjoint(rules), f"one of {rules} already has a handler"
            self.update(dict.fromkeys(rules, handler))
            return handler

        return register


phrase_rule = Handlers[Callable[[ParseNode, Scope], Phrase]]()
statement_rule = Handlers[Callable[[ParseNode, Scope], list[Statement]]]()
