"""The fields of a game's forces, with the words and values that players write for them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from fusilier.battle import Rules
from fusilier.game import AnyGame
from fusilier.model import Frozen
from fusilier.model.fields import Spec, specs
from fusilier.units import Works

Level = Literal["side", "unit", "element"]

_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
    "twenty",
)
_TENS = ("twenty", "thirty", "forty", "fifty")
NUMBER = (
    rf"(?:\d{{1,12}}|(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_NUMBER_WORDS[:9])}))?"
    rf"|{'|'.join(reversed(_NUMBER_WORDS))})"
)
_SWITCH = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔", "on"), True),
    **dict.fromkeys(("no", "n", "false", "0", "off"), False),
}
_EVERYDAY = {
    "strength": "figures, figs, men, models, size, str, strength now, miniatures",
    "full": "starting strength, original strength, establishment",
    "arrives": (
        "arrival turn, arrive, arriving, arrival, enters, enter, entering, turn, game turn, "
        "will arrive, will enter, these will arrive, these will enter, these would enter, "
        "these arrive, they arrive, they enter, comes on, come on, arrives move, arrive move, "
        "lands, air-lands, "
        "arrives on move, arrive on move, move, on move, from move, from turn, bound, "
        "arriving move, arriving on move, enters move, enters on move, in reserve until turn, "
        "not available until turn, held back until turn, not on the table until turn, "
        "in reserve until move, not available until move, held back until move, released on turn"
    ),
    "off_table": (
        "off board, off map, off the table, off the board, not on the table, on call, "
        "never on the table, never comes on to the table, "
        "beyond the table edge, naval gunfire, naval gunfire support, naval support"
    ),
    "hidden": "concealed, in ambush, ambush, in hiding, out of sight",
    "command": "player name, run by",
}


def split(words: str) -> list[str]:
    """Words that were given with commas between."""
    return [word.strip() for word in words.split(",")] if words else []


def number(text: str) -> int:
    """The value of something that matched `NUMBER`."""
    if text.isdecimal():
        return int(text)
    values = {word: n for n, word in enumerate(_NUMBER_WORDS, 1)}
    values |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
    # Ignoring case, a pattern takes Turkish dotted and dotless letters for an i.
    plain = re.sub("(?i)i", "i", text).casefold()
    return sum(values[word] for word in re.split("[- ]", plain))


def squash(text: str) -> str:
    """Text without its case, accents, spaces or punctuation, for comparing."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


@dataclass(frozen=True, eq=False)
class Term:
    """A field of a force. One that is `within` a list of records describes, say, a weapon."""

    level: Level
    spec: Spec
    title: str
    words: tuple[str, ...]
    within: str = ""


class Lexicon:
    """Every field but the names of the side, the unit and the element."""

    def __init__(self, game: AnyGame, rules: Rules | None = None) -> None:
        self.game, self.rules, self.vocabulary = game, rules or game.rules, game.vocabulary
        self.terms = (
            *self._terms("unit", game.unit),
            *self._terms("element", game.element),
            *self._terms("side", game.side),
            *self._record("side", "works", "Field works", Works),
        )
        self.fields = {term.spec.name: term for term in self.terms if not term.within}
        self.titled = {squash(word): term for term in reversed(self.terms) for word in term.words}
        self._choices: dict[Spec, dict[str, str]] = {}

    def value(self, term: Term, text: str) -> object | None:
        """What some text means for a field, or None if it means nothing."""
        spec = term.spec
        match spec.kind:
            case "switch":
                return _SWITCH.get(text.casefold())
            case "choice":
                return self._choice(spec, text)
            case "number" if not (spec.hint.links_unit or spec.hint.links_element):
                if re.fullmatch(r"\d(?:\.\d+)?[eE]\+?0?\d", text):  # a cell formatted as scientific
                    text = f"{float(text):g}"
                words = "|".join(map(re.escape, ("turn", "t", "type", "class", *term.words)))
                whole = rf"(?:(?:{words}) ?)?\+?({NUMBER})(?:[.,]0{{1,2}})?\+?(?: ?(?:{words}))?"
                if not (found := re.fullmatch(whole, text, re.IGNORECASE)):
                    return None
                value = number(found[1])
                return value if (spec.low or 0) <= value <= (spec.high or value) else None
            case _:
                return text

    def spellings(self, spec: Spec) -> Iterator[tuple[str, str]]:
        """Each way of writing each choice of a field, with that choice."""
        others = self.vocabulary.choices.get(spec.name, {})
        choices = spec.choices_under(self.rules)
        yield from ((way, choice) for choice in choices for way in (choice, spec.label(choice)))
        yield from ((way, choice) for choice in choices for way in split(others.get(choice, "")))

    def allowed(self, spec: Spec) -> str:
        """What a field may be, for a message."""
        if spec.kind == "number":
            return f"a whole number from {spec.low} to {spec.high}"
        if spec.hint.rows_of:
            return f"a row of the {spec.hint.rows_of.replace('_', ' ')} table"
        return " or ".join(map(spec.label, spec.choices) if spec.choices else ("yes", "no"))

    def _choice(self, spec: Spec, text: str) -> str | None:
        if spec not in self._choices:
            ways = reversed([*self.spellings(spec)])
            self._choices[spec] = {squash(way): choice for way, choice in ways}
        choices, key = self._choices[spec], squash(text)
        return choices.get(key) or choices.get(key.removesuffix("s"))

    def _terms(self, level: Level, model: type[Frozen]) -> Iterator[Term]:
        aliases = self.vocabulary.aliases
        for spec in specs(model):
            if spec.hint.in_play or spec.name == "name":
                continue
            if spec.record:
                yield from self._record(level, spec.name, spec.title.removesuffix("s"), spec.record)
                continue
            # A link's own name, such as "battery", is what it points at, not what it says.
            plain = () if spec.hint.links_unit else (spec.name.replace("_", " "),)
            more = (*split(aliases.get(spec.name, "")), *split(_EVERYDAY.get(spec.name, "")))
            yield Term(level, spec, spec.title, (spec.title, *plain, *spec.hint.aliases, *more))

    def _record(self, level: Level, within: str, one: str, model: type[Frozen]) -> Iterator[Term]:
        for part in specs(model):
            if part.hint.in_play:
                continue
            title = part.title
            if title.lower() == part.name:  # alone, "Kind" would not say of what
                title = one if part.name == "name" else f"{one} {part.name}"
            more = split(self.vocabulary.aliases.get(f"{within}.{part.name}", ""))
            yield Term(level, part, title, (title, f"{one} {part.title}", *more), within)
