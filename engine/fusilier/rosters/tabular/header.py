"""The row that names a sheet's columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from fusilier.rosters.lexicon import Lexicon, Term, split, squash

Row = tuple[int, list[str]]  # with its line's number

OURS = ("Force", "Unit number", "Unit", "Element")  # how Fusilier's own sheets start
BRIEFING = "Briefing"
HEADER_WITHIN = 50  # rows
MOST_COLUMNS = 100

# What a column of names may be called, from the largest body of troops to the smallest.
RANKS = (
    *("formation", "parent", "brigade", "regiment", "battalion", "bn", "unit", "einheit"),
    *("squadron", "company", "coy", "troop", "platoon", "section", "squad", "subunit", "troops"),
    *("name", "description", "item", "base", "element"),
)
ROLES = {
    "force": ("force", "side", "army", "nation", "nationality"),
    "count": ("count", "qty", "quantity", "number", "no", "nr", "copies", "howmany", "taken"),
    "notes": ("notes", "note", "comments", "comment", "remarks", "special"),
    "kit": ("kit", "gear"),
    "crew": ("crew",),
    "losses": ("casualties", "losses", "lost"),
    "key": ("unitnumber",),
    "briefing": ("briefing",),
}
# Titles that name a field only over a column. In a typed list, these words mean other things.
_FIELDS = {
    **dict.fromkeys(("current", "now", "left", "remaining"), "strength"),
    **dict.fromkeys(("start", "starting", "initial"), "full"),
    **dict.fromkeys(("player", "owner"), "command"),
}
_SORTS = ("callsign", "vehicle", "trooptype")
ROW_NUMBERS = ("no", "nr", "number")  # titles of a count that may only number the rows
_THINGS = "(?:weapons|vehicles|guns|transport|equipment)"
_MIXED = re.compile("(?i)equipment|kit|vehicles|transport|stands")
_READ_IN_A_LINE = ("strength", "quality", "arrives")
_SEVERAL = re.compile(rf"(?i){_THINGS} ?(?:/|&|and) ?{_THINGS}")


@dataclass
class Header:
    """Which column holds what."""

    titles: list[str]
    roles: dict[str, int] = field(default_factory=dict)
    terms: dict[Term, int] = field(default_factory=dict)

    @property
    def used(self) -> set[int]:
        return {*self.roles.values(), *self.terms.values()}

    @property
    def lists_things(self) -> bool:
        """Whether a column holds several things in a cell, so that each row reads as a line."""
        spare = (title for n, title in enumerate(self.titles) if n not in self.used)
        if any(map(_SEVERAL.fullmatch, spare)):
            return True
        if "element" in self.roles or not any(map(_MIXED.fullmatch, self.titles)):
            return False
        others = (term for term, n in self.terms.items() if not _MIXED.fullmatch(self.titles[n]))
        return all(term.within or term.spec.name in _READ_IN_A_LINE for term in others)

    @property
    def is_ours(self) -> bool:
        """Whether Fusilier exported the sheet, which then says all that there is to say."""
        return tuple(self.titles[: len(OURS)]) == OURS


def cells_under(rows: list[Row], column: int) -> Iterator[str]:
    """Those of the rows that reach so far."""
    return (cells[column].strip() for _, cells in rows if column < len(cells))


def keys_of(title: str) -> list[str]:
    """What a column's title is looked up by, the fullest first."""
    # A database's column may start with the name of its table, as "vehicle_name" does.
    short, last = _short(title), squash(title[:100].rpartition("_")[2])
    if last == "name" and short not in RANKS:
        return [last]
    return [squash(title), short, short.removesuffix("s"), last, short.removesuffix("dice")]


def _short(title: str) -> str:
    return squash(re.sub(r"(?i)\(.*\)|^(?:no\.?|number|#) of |[\s_]name$", "", title[:100]))


def header_of(cells: Sequence[str], lexicon: Lexicon) -> Header | None:
    """The meaning of a row, if it is a header: a column of names and one more that is known."""
    header, names = Header([cell.strip() for cell in cells]), []
    loose: dict[Term, int] = {}
    unkept = set(map(squash, split(lexicon.vocabulary.unkept)))  # "Move" is then no turn
    for column, cell in enumerate(header.titles[:MOST_COLUMNS]):
        for key in () if _short(cell) in unkept else keys_of(cell):
            if key in lexicon.titled:
                header.terms.setdefault(lexicon.titled[key], column)
            elif key in _FIELDS:
                loose.setdefault(lexicon.fields[_FIELDS[key]], column)
            elif key in RANKS:
                names.append((RANKS.index(key), column))
            elif role := next((role for role in ROLES if key in ROLES[role]), None):
                header.roles.setdefault(role, column)
            else:
                continue
            break
    if not lexicon.vocabulary.counts_figures:
        header.roles.pop("kit", None)  # nothing would tell a stand's trucks from the stand
    strength, full = lexicon.fields["strength"], lexicon.fields["full"]
    if strength not in loose:
        loose.pop(full, None)  # by itself, "Start" is as likely a place or a turn
    elif strength in header.terms and full not in header.terms:
        header.terms[full] = header.terms.pop(strength)  # "Figures" and "Left"
    header.terms |= {term: column for term, column in loose.items() if term not in header.terms}
    counts = [name for name in names if squash(header.titles[name[1]]) == "units"]
    if counts and names[1:] and lexicon.vocabulary.solitary and "count" not in header.roles:
        names.remove(counts[0])
        header.roles["count"] = counts[0][1]
    if len(names) == 1 and "count" in header.roles and not lexicon.vocabulary.solitary:
        names += _counted_things(header)
    if not (names := names or _lone_names(header)):
        return None
    names.sort()
    called_unit = [name for name in names[:-1] if RANKS[name[0]] == "unit"]
    header.roles["unit"] = (called_unit or names)[0][1]
    if names[-1][0] != names[0][0]:
        header.roles["element"] = names[-1][1]
        if lexicon.vocabulary.solitary and RANKS[names[-1][0]] == "unit":
            header.roles["unit"] = header.roles.pop("element")
    numbers_rows = squash(cells[0]) in ROW_NUMBERS and not lexicon.vocabulary.solitary
    if header.roles.get("count") == 0 and numbers_rows:
        del header.roles["count"]
    return header if len(header.used) > 1 else None


def _counted_things(header: Header) -> list[tuple[int, int]]:
    """In "Unit, Count, Equipment", each row has so many of one thing."""
    spare = (n for n in range(len(header.titles[:MOST_COLUMNS])) if n not in header.used)
    column = next((n for n in spare if squash(header.titles[n]) == "equipment"), None)
    return [] if column is None else [(RANKS.index("element"), column)]


def _lone_names(header: Header) -> list[tuple[int, int]]:
    """With no other column of names, that of the vehicles or the troop types is one."""
    if not header.used:
        return []
    titles = [squash(title.partition("/")[0]) for title in header.titles[:MOST_COLUMNS]]
    if not (sort := next((sort for sort in _SORTS if sort in titles), "")):
        return []
    column = titles.index(sort)
    if sort == "vehicle":
        header.terms = {term: n for term, n in header.terms.items() if n != column}
    return [(RANKS.index("name"), column)]
