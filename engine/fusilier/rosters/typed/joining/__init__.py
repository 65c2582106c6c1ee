"""Tokens that only mean something together: "3 x", "8 figs", "gun 2", "arrives on turn 3"."""

from collections.abc import Sequence

from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.joining import (
    amounts,
    asides,
    clauses,
    collection,
    exceptions,
    fields,
    kit,
    likeness,
    marks,
    numbers,
    observers,
    pieces,
    players,
    ratings,
    runs,
    shares,
    weights,
    words,
)
from fusilier.rosters.typed.joining.place import Place, Rule
from fusilier.rosters.typed.tokens import Token, tokens_of

_FIRST = (
    collection,
    ratings,
    weights,
    asides,
    pieces,
    observers,
    words,
    kit,
    likeness,
    marks,
    runs,
    numbers,
)
# Each pass sees what the one before it has joined. Within one, the first rule that fits decides.
_PASSES = (
    tuple(rule for module in _FIRST for rule in module.RULES),
    amounts.RULES,
    (amounts.times,),
    (*players.RULES, *fields.RULES),
    (
        clauses.setting,
        asides.way_on,
        *players.OF_CLAUSES,
        *exceptions.RULES,
        shares.share,
        marks.bar,
        fields.bracketed_label,
    ),
)


class Scanner:
    """Turns text into tokens, and then joins those that belong together."""

    def __init__(self, glossary: Glossary, rows: Sequence[str] = ()) -> None:
        """Given all of a list's `rows`, it learns its players' names from them."""
        self._glossary, self._players = glossary, players.named_in(rows, glossary)

    def scan(self, text: str, start: int = 0) -> list[Token]:
        tokens = list(tokens_of(text, self._glossary, start))
        for rules in _PASSES:
            tokens = _join(Place(self._glossary, text, tokens, self._players), rules)
        return tokens


def _join(place: Place, rules: tuple[Rule, ...]) -> list[Token]:
    while place.at < len(place.tokens):
        token, length = place.tokens[place.at], 1
        place.after = place.ahead(1)
        for rule in rules:
            if joined := rule(token, place):
                length, sense, value = joined
                end = place.ahead(length - 1).end
                text = place.text[token.start : end]
                token = Token(sense, token.start, end, text, token.meaning, value)
                break
        if token.sense is not Sense.STOP or not marks.ends_abbreviation(token, place):
            place.done.append(token)
            place.before = token
        place.at += length
    return place.done
