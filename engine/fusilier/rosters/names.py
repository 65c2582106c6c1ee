"""The names of copies, and the names by which one unit or element points at another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from string import ascii_uppercase

from fusilier.errors import Refused
from fusilier.model import LONGEST_NAME
from fusilier.rosters.lexicon import squash
from fusilier.vocabulary import Draft
from fusilier.words import singular

NOBODY = re.compile(  # in a column of players
    r"(?i)(?:computer|umpire|referee|gm|auto\w*|npc|none?|nobody|ai|spare|tb[ac])\b|\?"
)
_NUMBERED = re.compile(r"\d$|(?<![A-Y])[IVX]+$")  # "PZIV" is, and "AUX" is not


class Names:
    """A link is written as a name, or as "#3 Name" where two share one."""

    def __init__(self, names: Iterable[str]) -> None:
        self._ways: list[dict[str, list[int]]] = [defaultdict(list) for _ in range(3)]
        for place, name in enumerate(names, 1):
            for way, key in zip(self._ways, (f"#{place} {name}", name, squash(name)), strict=True):
                way[key].append(place)

    def places(self, called: str) -> list[int]:
        """Those that it may mean, counted from 1."""
        numbered, exact, loose = self._ways
        return numbered.get(called) or exact.get(called) or loose.get(squash(called), [])


def owned(owner: str, thing: str) -> str:
    """ "A Coy's lorry". Brackets would not do, as the log puts an element's unit in those."""
    if not thing:
        return owner
    mark = "'" if owner.endswith("s") else "'s"
    return f"{owner[:100]}{mark} {thing[:80]}"


def owns(word: str) -> bool:
    """As "Ann's" does."""
    return word.endswith(("'s", "’s"))


def owner_of(word: str) -> str:
    """The Ann of "Ann's". Any other word is given back as it is."""
    return word[:-2] if owns(word) else word


def names_for(name: str, draft: Draft) -> list[str]:
    """A name for each copy: "Company 1" and "Company 2", or "Panzer IV A" and "Panzer IV B"."""
    count = draft.copies
    if count == 0:
        raise Refused("there are none of it")
    if count == 1:
        return [name]
    if len(draft.letters) == count:
        return [f"{letter} {_of_one(name, draft)}" for letter in draft.letters]
    return _in_a_series(_of_one(name, draft), count)


def numbered_on(copies: Iterable[tuple[str, Draft]]) -> list[str]:
    """Two lines of "2 Archers" are Archers 1 to 4. A name that was typed whole is left alone."""
    names: list[str] = []
    series: defaultdict[str, list[int]] = defaultdict(list)
    for place, (name, draft) in enumerate(copies):
        names.append(name)
        if draft.copies > 1 and not draft.letters:
            series[name.rpartition(" ")[0]].append(place)
    for stem, places in series.items():
        for place, name in zip(places, _in_a_series(stem, len(places)), strict=True):
            names[place] = name if len(name) <= LONGEST_NAME else names[place]
    return names


def in_one_series(elements: Sequence[Draft]) -> dict[Draft, list[str]]:
    """The names of a unit's typed elements that share one, or no log could say which was hit."""
    alike: defaultdict[str, list[Draft]] = defaultdict(list)
    for each in elements:
        if each.name and each.copies and each.column is not None and not each.letters:
            alike[_of_one(each.name, each) if each.copies > 1 else each.name].append(each)
    names: dict[Draft, list[str]] = {}
    for stem, drafts in alike.items():
        series = iter(_in_a_series(stem, sum(each.copies for each in drafts)))
        names |= {each: list(islice(series, each.copies)) for each in drafts if drafts[1:]}
    return names


def tell_apart(drafts: Sequence[Draft]) -> None:
    """Number the bodies that share a name, before their elements are named after them."""
    named: defaultdict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        named[draft.name].append(draft)
    for name, alike in named.items():
        if name and len({each.line for each in alike}) == len(alike) > 1:
            for draft, told in zip(alike, _in_a_series(name, len(alike)), strict=True):
                draft.name = told


def _of_one(name: str, draft: Draft) -> str:
    bodies = draft.size and " of " in name  # "companies of infantry"
    return singular(name) if bodies or (draft.plural and not draft.people) else name


def _in_a_series(name: str, count: int) -> list[str]:
    lettered = count <= len(ascii_uppercase) and _NUMBERED.search(name)
    return [f"{name} {ascii_uppercase[n] if lettered else n + 1}" for n in range(count)]
