"""What each column of a table holds, by its title and by what stands in it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from fusilier.rosters.lexicon import Term, split, squash
from fusilier.rosters.tabular.header import RANKS, ROLES, ROW_NUMBERS, keys_of
from fusilier.rosters.typed.glossary import NOUNS, Glossary, Sense
from fusilier.rosters.typed.tables.cells import Cell
from fusilier.rosters.typed.tokens import Token, has, largest_body, names_a_model, tokens_of
from fusilier.vocabulary import Size

_MOST_SAMPLED = 12  # cells of a column


class Role(Enum):
    SIDE = auto()
    UNIT = auto()  # the body that the row's thing is in
    THING = auto()
    COUNT = auto()
    STANDS = auto()  # a count, or how many are in a body
    STRENGTH = auto()
    CREW = auto()
    PLAYER = auto()
    SIGN = auto()  # a tank's own name
    GUN = auto()
    FIELD = auto()
    SAID = auto()  # it is read as it is typed
    UNKEPT = auto()
    UNKNOWN = auto()


_TITLES = {
    **dict.fromkeys((*RANKS, *split("what, type, trooptype, vehicle, tank, afv")), Role.THING),
    **dict.fromkeys(split("stands, bases, models, vehicles, tanks"), Role.STANDS),
    **dict.fromkeys(ROLES["force"], Role.SIDE),
    **dict.fromkeys(ROLES["count"], Role.COUNT),
    **dict.fromkeys((*ROLES["notes"], *ROLES["kit"]), Role.SAID),
    **dict.fromkeys(split("weapons, equipment, support, transport, composition"), Role.SAID),
    **dict.fromkeys(split("player, who, owner, playedby, playername"), Role.PLAYER),
    **dict.fromkeys(split("callsign, tankname, nickname"), Role.SIGN),
    "crew": Role.CREW,
}
_MAY_BE_PLAYERS = ("name", "commander", "command")  # where each has a piece of their own


@dataclass
class Column:
    title: Cell
    role: Role
    term: Term | None = None


def is_a_title(text: str, glossary: Glossary) -> bool:
    return _titled(text, glossary) != (None, None)


def columns_of(titles: list[Cell], rows: list[list[Cell]], glossary: Glossary) -> list[Column]:
    """None, unless one of them says what each row is."""
    filled = [
        [row[n].untagged for row in rows if not row[n].is_blank][:_MOST_SAMPLED]
        for n in range(len(titles))
    ]
    said = [[list(tokens_of(text, glossary)) for text in texts] for texts in filled]
    columns = [_column(title, cells, glossary) for title, cells in zip(titles, said, strict=True)]
    sized = next((n for n, each in enumerate(columns) if each.role is Role.STRENGTH), 0)
    names = [n for n, each in enumerate(columns) if each.role is Role.THING]
    names = [n for n in names if n < sized] or names
    names = names or [n for n, each in enumerate(columns) if each.role is Role.SAID][:1]
    if not names:
        return []
    roles = [each.role for each in columns[names[0] :]]
    if (
        not sized
        and roles[:3] == [Role.THING, Role.COUNT, Role.SAID]
        and _counts_kit(said, names[0])
    ):
        names = [names[0], names[0] + 2]
    for column in columns:
        column.role = Role.SAID if column.role is Role.THING else column.role
    if names[1:] and _are_bodies(said[names[0]], said[names[1]]):
        columns[names.pop(0)].role = Role.UNIT
    columns[names[0]].role = Role.THING
    return columns


def _titled(text: str, glossary: Glossary) -> tuple[Role | None, Term | None]:
    keys, titled = keys_of(text), glossary.lexicon.titled
    term = next((titled[key] for key in keys if key in titled), None)
    role = next((_TITLES[key] for key in keys if key in _TITLES), None)
    return Role.COUNT if text == "#" else role, term


def _column(title: Cell, cells: list[list[Token]], glossary: Glossary) -> Column:
    role, term = _titled(title.text, glossary)
    if term and (term.within or term.level == "side"):
        role, term = role or (Role.SAID if term.spec.name == "name" else None), None
    if not cells:
        return Column(title, Role.SAID)
    if _most(cells, lambda cell: len(cell) == 1 and cell[0].text.isdecimal()):
        return Column(title, _of_numbers(title.text, role, term, cells, glossary), term)
    return Column(title, _of_words(title.text, role, term, cells, glossary), term)


def _of_numbers(
    title: str, role: Role | None, term: Term | None, cells: list[list[Token]], glossary: Glossary
) -> Role:
    numbers_rows = squash(title) in (*ROW_NUMBERS, "") and len(cells) > 2
    if numbers_rows and all(cell[0].value == n for n, cell in enumerate(cells, 1)):
        return Role.UNKEPT
    stands = role is Role.STANDS and not glossary.vocabulary.counts_figures
    if term and term.spec.name == "strength" and not stands:
        return Role.STRENGTH
    if squash(title) == "units":
        return Role.COUNT
    if role in (Role.COUNT, Role.STANDS, Role.CREW):
        return role
    if term and term.spec.kind == "number":
        return Role.FIELD
    meaning = glossary.meaning(title)
    unkept = meaning and meaning.sense in (Sense.UNKEPT, Sense.COST, Sense.IN_ALL)
    return Role.UNKEPT if unkept else Role.UNKNOWN


def _of_words(
    title: str, role: Role | None, term: Term | None, cells: list[list[Token]], glossary: Glossary
) -> Role:
    things = _most(cells, lambda cell: has(cell, *NOUNS, Sense.CALIBRE))
    field, has_pieces = term.spec.name if term else "", "player" in glossary.lexicon.fields
    if role is Role.SIDE and _most(cells, lambda cell: has(cell, Sense.CAMP)):
        return role
    if role in (Role.PLAYER, Role.SIGN):
        return role if has_pieces or role is Role.PLAYER else Role.UNKEPT
    if not things and (field == "command" or (has_pieces and squash(title) in _MAY_BE_PLAYERS)):
        return Role.PLAYER
    if field == "weapon":
        return Role.GUN
    if field == "strength":
        return Role.STRENGTH
    if things and (role in (Role.THING, Role.SIDE) or field == "command" or not title):
        return Role.THING
    if term and not term.spec.hint.rows_of:
        return Role.FIELD
    listed = _most(cells, lambda cell: has(cell, Sense.KIT, Sense.CALIBRE, Sense.BODY))
    sets = any(has(cell, Sense.VALUE, Sense.NUMBER) for cell in cells)
    return Role.SAID if role or listed or sets or not title else Role.UNKNOWN


def _most(cells: list[list[Token]], fits: Callable[[list[Token]], bool]) -> bool:
    return 2 * sum(map(fits, cells)) >= len(cells)


def _counts_kit(said: list[list[list[Token]]], name: int) -> bool:
    """As the middle one of "Unit, Count, Equipment" does, if every row has some."""
    counts, kit = said[name + 1 : name + 3]
    return len(kit) >= len(counts) and all(has(cell, *NOUNS, Sense.CALIBRE) for cell in kit)


def _are_bodies(first: list[list[Token]], second: list[list[Token]]) -> bool:
    """As "1 Troop" is beside "Cruiser", and "Sherman" is not beside "Tank"."""
    large = _most(first, lambda cell: largest_body(cell) > Size.SECTION)
    return large or (len(first) < len(second) and not _most(first, names_a_model))
