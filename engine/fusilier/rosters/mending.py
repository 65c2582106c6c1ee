"""Corrections to a typed list. Each is a tag in its text, so that it travels with the list."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from fusilier.battle import Rules
from fusilier.errors import Refused
from fusilier.game import AnyGame
from fusilier.kit import Kit
from fusilier.rosters.catalogue import add, additions
from fusilier.rosters.lexicon import NUMBER, number, squash
from fusilier.rosters.reading import read_text
from fusilier.rosters.remarks import Entry, Remark
from fusilier.rosters.typed.glossary import glossary_for, key
from fusilier.rosters.typed.joining import Scanner
from fusilier.rosters.typed.rows import LONGEST_PARAGRAPH, OK, ORDERS
from fusilier.rosters.typed.setting_out import set_out
from fusilier.rosters.typed.setting_tags import in_words, settings_in
from fusilier.rosters.typed.tokens import SPACED_TAG

_NUMBER = re.compile(rf"(?i)(?<![^\Wx])(?:\d{{1,3}}|{NUMBER})(?![^\Wx])")
# Kinds of troops that are words of the glossary, and no entry of the catalogue.
_ON_FOOT = ("Infantry", "Cavalry", "HQ", "Observer")


def with_order(line: str, order: str) -> str:
    """The line as a "unit", an "element", a "note", a "title" or a "side"; given "", as typed."""
    for each in ORDERS:
        line = line.replace(f" {{{each}}}", "").replace(f"{{{each}}}", "")
    return f"{line.rstrip()} {{{order}}}" if order else line


def with_ok(line: str) -> str:
    """The line as right as it is, so that it is flagged no more."""
    return f"{line.rstrip()} {OK}"


def is_ok(line: str) -> bool:
    return OK in line


def leaves_out(problems: Iterable[Remark], line: int) -> bool:
    """Whether passing a line as it is would leave some of it out of the force."""
    return any(each.line == line and "left out" in each.text for each in problems)


def teachable(entry: Entry, line: str) -> str:
    """Its unknown words, unless they lie scattered through a note and so name nothing."""
    return entry.strange if squash(entry.strange) in squash(line) else ""


def taught_in(line: str, taught: Iterable[str]) -> list[str]:
    """The words of it that the player has taught, and so may want forgotten."""
    return [word for word in taught if re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", line)]


def with_general(line: str, entry: Entry) -> str:
    """The line with an ancient army's general in that unit."""
    return f"{line[: entry.end]} (general){line[entry.end :]}"


def settings_of(line: str, game: AnyGame, rules: Rules | None = None) -> str:
    """What a sentence says that could be given to a unit, as "elite, arrives in turn 3"."""
    glossary = glossary_for(game, rules, additions())
    tokens = Scanner(glossary).scan(line[:LONGEST_PARAGRAPH])
    return in_words(settings_in(tokens), glossary.lexicon)


def with_settings(line: str, settings: str) -> str:
    """The line of a unit or a heading, with what `settings_of` gave said of all of it."""
    return f"{line.rstrip()} {{set {settings}}}"


def with_tag(line: str, start: int, end: int, tag: str, value: object) -> str:
    """The line with the "count", "figures" or "type" set of the entry from `start` to `end`."""
    entry = re.sub(rf" ?\{{{tag} [^{{}}]*\}}", "", line[start:end])
    said = re.sub("[{}]", "", str(value))
    return f"{line[:start]}{entry} {{{tag} {said}}}{line[end:]}"


def with_number(
    line: str,
    entry: Entry,
    tag: str,
    was: int | None,
    value: int,
    game: AnyGame,
    rules: Rules | None = None,
) -> str:
    """The line with the "count" or "figures" of an entry changed.

    That takes a tag, unless one would upset the reading, as within "8 + 8 + 8". The line's own
    number is then changed.
    """
    tagged = partial(with_tag, line, entry.start, entry.end, tag)
    own = [each for each in _NUMBER.finditer(line) if number(each[0]) == was]
    if entry.is_in_a_row or not own:
        return tagged(value)
    if (sizes := _sizes(line, game, rules)) == _sizes(tagged(was), game, rules):
        return tagged(value)
    nearest = min(own, key=lambda each: max(entry.start - each.start(), each.end() - entry.end, 0))
    changed = f"{line[: nearest.start()]}{value}{line[nearest.end() :]}"
    if tag == "count":
        return changed
    after = _sizes(changed, game, rules)  # assumed figures may only chance to match a number
    return changed if value in after and len(after) == len(sizes) else tagged(value)


def _sizes(line: str, game: AnyGame, rules: Rules | None) -> list[int]:
    try:
        units = read_text(line, game, rules).force.units
    except Refused:
        return []
    return sorted(element.strength for unit in units for element in unit.elements)


def without_tags(line: str) -> str:
    return SPACED_TAG.sub("", line)


def one_to_a_line(line: str, game: AnyGame, rules: Rules | None = None) -> str:
    """The line as several, one for each thing in it. One that is mended already stays whole."""
    if len(line) > LONGEST_PARAGRAPH or "\t" in line.strip() or without_tags(line) != line:
        return line
    margin = re.match(r"\s*(?:[-*•] +)?", line)
    assert margin
    tokens = Scanner(glossary_for(game, rules, additions())).scan(line, margin.end())
    rows = [f"{'  ' * depth}{margin[0]}{text}" for depth, text in set_out(line, tokens)]
    things = [row for row in rows if not row.endswith((":", "{note}"))]
    return "\n".join(rows) if things[1:] else line


def add_type(
    game: AnyGame, rules: Rules | None, word: str, name: str, kind: str, facts: Mapping[str, str]
) -> Kit:
    """Put an unknown `word` in the player's catalogue under `name`, with its facts as typed."""
    if not key(name):
        raise Refused("It needs a name.")
    if glossary_for(game, rules, additions()).meaning(name):
        raise Refused(f"“{name}” is known already. Give another name, or choose it as the Type.")
    if not kind:
        raise Refused("Choose its class.")
    given = {fact: text.replace(",", ".") for fact, text in facts.items() if text.strip()}
    for fact, text in given.items():
        if not re.fullmatch(r"[0-9]*\.?[0-9]+", text.strip()):
            raise Refused(f"{fact.capitalize()}: must be a number, not “{facts[fact][:20]}”.")
    also = "" if key(word) == key(name) else word
    add(kit := Kit.read({"name": name.strip(), "kind": kind, "also": also, **given}))
    return kit


def types(game: AnyGame, rules: Rules | None = None, like: str = "") -> list[str]:
    """What a thing can be said to be: the classes first, and then the models by name.

    Given `like`, only those with it in one of their names, the closest first.
    """
    glossary = glossary_for(game, rules, additions())
    names = [kit.name for kit in glossary.kits]
    if not game.vocabulary.solitary:
        models = sorted((kit.name for kit in glossary.kits if not kit.general), key=str.casefold)
        names = [*_ON_FOOT, *(kit.name for kit in glossary.kits if kit.general), *models]
    wanted, meant = key(like), glossary.meaning(like)
    exact = meant.kit.name if meant and meant.kit else ""
    also = {m.kit.name for word, m in glossary.meanings.items() if m.kit and wanted in word}
    found = (name for name in dict.fromkeys(names) if name in also or wanted in key(name))
    return sorted(
        found, key=lambda n: (n != exact, not key(n).startswith(wanted), wanted not in key(n))
    )
