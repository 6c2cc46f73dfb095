"""The score, and who wins."""

from generator.problems import Refusal, quoted, suggest
from generator.sentences.checking.definitions import read_phrase
from generator.sentences.checking.phrases.kinds import as_kind
from generator.sentences.checking.scope import Declarations
from generator.sentences.reading.lines import Passage, phrase_of
from generator.sentences.reading.mending import parsed
from generator.sentences.reading.rules_file import RulesFile
from generator.sentences.reading.words import key_of, words_in
from generator.sentences.tree import ops
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import SEATS, Phrase
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import every_statement, is_act, registers_in

_WINNERS = ("highest score", "lowest score", "last player standing")
_AIMS = ("win", "score")
_SIGNS = {"highest": 1, "most": 1, "lowest": -1, "fewest": -1}


def read_outcome(rules: RulesFile, program: Program, game: Declarations) -> None:
    """Fills in the program's score and tie-breaks, and works out how the game is won."""
    for name, passage in rules.score.items():
        with game.problems.at(passage.origin, passage.text):
            program.score[name] = (_number(passage, game), passage.origin)
    if rules.winner:
        with game.problems.at(rules.winner.origin, rules.winner.text):
            _read_winner(rules.winner, program, game)
    if rules.aim:
        with game.problems.at(rules.aim.origin, rules.aim.text):
            program.plays_for_score = _aims_for_score(rules.aim, rules)
    endings = [one for one in every_statement(program.routines) if is_act(one, ops.WIN, ops.LOSE)]
    verdicts = {(one.op, one.operands[0] == SEATS) for one in endings}
    program.is_won_on_score = not (verdicts or program.last_standing)
    shared_only = bool(verdicts) and all(everyone for _, everyone in verdicts)
    if shared_only and not rules.winner and ((ops.WIN, True) in verdicts or not rules.score):
        program.cooperative = True
    program.ends_in_a_loss = (
        any(op is ops.WIN for op, _ in verdicts)
        and not rules.winner
        and (program.cooperative or game.is_solo or not rules.score)
    )
    if not (rules.score or verdicts or program.last_standing or game.problems.has_errors):
        game.problems.error(
            rules.winner.origin if rules.winner else program.play.origin,
            'nothing says who wins. Add a "score", or "winner: last player standing", or a '
            'sentence such as "You win".',
        )


def _number(passage: Passage, game: Declarations, *, counting: bool = False) -> Phrase:
    phrase = read_phrase(passage, game)
    if counting and phrase.kind in (Kind.CARDS, Kind.PLAYERS):
        phrase = read_phrase(passage._replace(text=f"the number of {passage.text}"), game)
    for register in registers_in(phrase):
        raise Refusal(f"at the end, {quoted(register.name)} stands for nothing. Use a counter.")
    part = parsed(phrase_of(passage), "phrase", game.lexicon.names, game.problems)
    return as_kind(phrase, Kind.NUMBER, part)


def _aims_for_score(passage: Passage, rules: RulesFile) -> bool:
    aim = phrase_of(passage)
    if key_of(aim) not in map(key_of, _AIMS):
        raise Refusal(f'unknown aim {quoted(aim)}. Write "score" if every point counts, or "win".')
    if key_of(aim) == key_of("score") and not rules.score:
        raise Refusal('the aim is the score, but there is none. Add a "score".')
    return key_of(aim) == key_of("score")


def _read_winner(passage: Passage, program: Program, game: Declarations) -> None:
    first, *ties = (text.strip(" ,") for text in phrase_of(passage).split(" then "))
    key = key_of(first)
    if key in (key_of("last player standing"), key_of("last team standing")):
        program.last_standing = True
    elif key in (key_of("highest score"), key_of("lowest score")):
        program.lowest_wins = key[0] == "lowest"
    else:
        raise Refusal(
            f"unknown winner {quoted(first)}. {suggest(first, _WINNERS)} Put what is counted "
            'under "score".'
        )
    for tie in ties:
        words = words_in(tie)
        if len(words) < 2 or words[0].stem not in _SIGNS:
            raise Refusal(f'break a tie like ", then highest coins", not with {quoted(tie)}.')
        measure = tie[words[0].end :].strip()
        if program.last_standing and key_of(measure) == ("score",) and not program.tie_breaks:
            program.lowest_wins = _SIGNS[words[0].stem] < 0
        else:
            phrase = _number(Passage(measure, passage.origin), game, counting=True)
            program.tie_breaks.append((phrase, _SIGNS[words[0].stem], passage.origin))
