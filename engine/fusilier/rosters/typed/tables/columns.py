"""What each column of a table holds, by its title and by what stands in it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, permutations

from fusilier.rosters.lexicon import Term, squash
from fusilier.rosters.tabular.header import ROW_NUMBERS
from fusilier.rosters.typed.glossary import NOUNS, Glossary, Sense
from fusilier.rosters.typed.joining.players import first_names
from fusilier.rosters.typed.tables.cells import Cell
from fusilier.rosters.typed.tables.titles import Role, role_of, terms_of
from fusilier.rosters.typed.tokens import (
    Token,
    has,
    is_armour,
    largest_body,
    names_a_model,
    tokens_of,
)
from fusilier.vocabulary import Size

_MOST_SAMPLED = 40  # cells of a column
_MAY_BE_PLAYERS = ("commander", "command", "leader")  # where each has a piece of their own
_OF_MODELS = ("vehicle", "tank", "afv")


@dataclass(eq=False)
class Column:
    title: Cell
    role: Role | None
    terms: tuple[Term, ...]
    cells: list[list[Token]]  # those that are filled
    is_of_its_unit: bool = False  # only the first row of each fills it

    @property
    def field(self) -> str:
        return self.terms[0].spec.name if self.terms else ""

    def mostly(self, fits: Callable[[list[Token]], bool]) -> bool:
        return 2 * sum(map(fits, self.cells)) >= len(self.cells)

    def has_mostly(self, *senses: Sense) -> bool:
        return self.mostly(lambda cell: has(cell, *senses))


def columns_of(titles: list[Cell], rows: list[list[Cell]], glossary: Glossary) -> list[Column]:
    """None, unless one of them says what each row is."""
    columns = [_column(title, [row[n] for row in rows], glossary) for n, title in enumerate(titles)]
    if not (names := _names(columns)):
        return []
    _keep_one_player(columns)
    for column in (column for column in columns if column.role is Role.THING):
        column.role = Role.SAID
    ranked = names[2:] and all(_holds(a, b, len(rows)) for a, b in pairwise(names[:3]))
    if ranked and names[1].mostly(lambda cell: largest_body(cell) >= glossary.vocabulary.unit_size):
        names.pop(0).role = Role.PARENT
    pairs = ((a, b) for a, b in permutations(names[:2], 2) if _holds(a, b, len(rows)))
    unit, thing = next(pairs, (None, names[0]))
    if unit:
        unit.role = Role.UNIT
    elif names[1:] and _has_models(names[1]):  # "Baker", beside "Firefly"
        thing.role, thing = Role.SIGN if glossary.has_pieces else Role.UNIT, names[1]
    elif names[1:] and glossary.has_pieces and squash(names[1].title.text) == "name":
        names[1].role = Role.SIGN
    thing.role = Role.THING
    if unit:
        _find_those_of_units(columns, rows, columns.index(unit))
    return columns


def _find_those_of_units(columns: list[Column], rows: list[list[Cell]], units: int) -> None:
    """A player or a quality that stands only in a unit's first row is said of all its rows."""
    later = [b for a, b in pairwise(rows) if b[units].is_blank or b[units].text == a[units].text]
    for n, column in enumerate(columns):
        sets = column.role is Role.FIELD and column.terms[0].level == "unit"
        if later and (sets or column.role is Role.PLAYER) and not rows[0][units].is_blank:
            column.is_of_its_unit = all(row[n].is_blank for row in later)


def _has_models(column: Column) -> bool:
    """Of those that fight, and do not only tow or carry."""
    titled = squash(column.title.text) in _OF_MODELS
    return titled and column.mostly(lambda cell: names_a_model(cell) and any(map(is_armour, cell)))


def _column(title: Cell, cells: list[Cell], glossary: Glossary) -> Column:
    filled = [cell.untagged for cell in cells if not cell.is_blank][:_MOST_SAMPLED]
    terms = terms_of(title.text, glossary.lexicon)
    own = tuple(term for term in terms if not term.within and term.level != "side")
    lists = Role.SAID if any(term.spec.name == "name" for term in terms) else None  # "Armament"
    said = [list(tokens_of(text, glossary)) for text in filled]
    column = Column(title, role_of(title.text) or lists, own, said)
    if not filled:
        column.role = Role.UNKEPT if not column.field else Role.FIELD
    elif column.role is Role.SIDE and all(any(side_words(text, glossary)) for text in filled):
        return column
    elif column.field == "player" and all(_is_yes_or_no(each, own[0], glossary) for each in filled):
        column.role = Role.FIELD
    elif column.mostly(lambda cell: len(cell) == 1 and cell[0].text.isdecimal()):
        column.role = _of_numbers(column, glossary)
    else:
        column.role = _of_words(column, glossary)
    return column


def side_words(cell: str, glossary: Glossary) -> tuple[str, str]:
    """Those to put before and after it, if it only letters, numbers or colours a side."""
    ways = (("Side ", ""), ("", " side"))
    return next((way for way in ways if glossary.meaning(cell.join(way))), ("", ""))


def _is_yes_or_no(cell: str, switch: Term, glossary: Glossary) -> bool:
    return glossary.lexicon.value(switch, cell) is not None


def _of_numbers(column: Column, glossary: Glossary) -> Role:
    title, role = squash(column.title.text), column.role
    in_order = all(cell[:1] and cell[0].value == n for n, cell in enumerate(column.cells, 1))
    if title in (*ROW_NUMBERS, "") and in_order and column.cells[2:]:
        return Role.UNKEPT
    named = list(tokens_of(column.title.text, glossary))
    stands = role is Role.STANDS and not glossary.vocabulary.counts_figures
    if (column.field == "strength" and not stands) or has(named[-1:], Sense.MEN):
        return Role.STRENGTH
    if title == "units":
        return Role.COUNT
    if role in (Role.COUNT, Role.STANDS, Role.SIGN, Role.UNKEPT):
        return role
    if has(named[:1], Sense.CREW, Sense.ROUNDS) and column.field != "strikes":
        return Role.MEASURE
    if column.terms and column.terms[0].spec.kind == "number":
        return Role.FIELD
    if has(named[-1:], Sense.KIT, Sense.BODY) and named[-1].meaning.plural:
        return Role.TALLY
    unkept = has(named[:1], Sense.UNKEPT, Sense.COST, Sense.IN_ALL)
    return Role.UNKEPT if unkept else Role.UNKNOWN


def _of_words(column: Column, glossary: Glossary) -> Role:
    role, field, has_pieces = column.role, column.field, glossary.has_pieces
    things = column.has_mostly(*NOUNS, Sense.CALIBRE)
    if all(len(cell) == 1 and has(cell, Sense.CAMP) for cell in column.cells):
        return Role.SIDE
    if role in (Role.PLAYER, Role.SIGN, Role.UNKEPT):
        return role if has_pieces or role is Role.PLAYER else Role.UNKEPT
    title = squash(column.title.text)
    people = title == "name" and any(cell[0].text in first_names() for cell in column.cells if cell)
    if not things and (field == "command" or (has_pieces and (people or title in _MAY_BE_PLAYERS))):
        return Role.PLAYER
    if title == "side":
        return Role.UNKNOWN
    if field in ("weapon", "strength"):
        return Role.GUN if field == "weapon" else Role.STRENGTH
    if things and (role in (Role.THING, Role.SIDE) or field == "command" or not column.title.text):
        return Role.THING
    if column.terms and not column.terms[0].spec.hint.rows_of:
        return Role.FIELD
    listed = column.mostly(_lists_things)
    sets = any(has(cell, Sense.VALUE, Sense.NUMBER) for cell in column.cells)
    if role is Role.THING and not sets:
        return role  # its names are not known
    return Role.SAID if role or listed or sets or not column.title.text else Role.UNKNOWN


def _lists_things(cell: list[Token]) -> bool:
    """Neither "Maj Grant" does, nor a scale such as "20mm"."""
    officer = has(cell[:1], Sense.LEADER, Sense.COMMANDER)
    return has(cell, Sense.KIT, Sense.BODY) and not (officer and len(cell) < 3)


def _keep_one_player(columns: list[Column]) -> None:
    """Beside a column that is titled for the players, one of names has those of their tanks."""
    played = [column for column in columns if column.role is Role.PLAYER]
    played.sort(key=lambda column: role_of(column.title.text) is not Role.PLAYER)
    for column in played[1:]:
        column.role = Role.SIGN if squash(column.title.text) == "name" else Role.UNKNOWN


def _names(columns: list[Column]) -> list[Column]:
    """Those that may say what a row is, or whose. What follows a strength is only its kit."""
    roles = [column.role for column in columns]
    sized = roles.index(Role.STRENGTH) if Role.STRENGTH in roles else None
    names = [column for column in columns[:sized] if column.role is Role.THING]
    names = names or [column for column in columns if column.role is Role.THING][:1]
    if not names:
        return [column for column in columns if column.role is Role.SAID][:1]
    after = {column.role: column for column in columns[columns.index(names[0]) + 1 :][:2]}
    if sized is None and after.keys() == {Role.COUNT, Role.SAID}:
        counts, kit = after[Role.COUNT], after[Role.SAID]  # "Unit, Count, Equipment"
        if len(kit.cells) >= len(counts.cells) and kit.has_mostly(*NOUNS, Sense.CALIBRE):
            return [names[0], kit]
    return names


def _holds(unit: Column, thing: Column, rows: int) -> bool:
    """As "1 Troop" does beside "Cruiser", and "Sherman" does not beside "Tank"."""
    if unit.mostly(names_a_model) and not thing.mostly(names_a_model):
        return False
    if unit.mostly(lambda cell: largest_body(cell) > Size.SECTION):
        return True
    named = {" ".join(token.text for token in cell) for cell in unit.cells}
    repeats = len(named) < min(rows, _MOST_SAMPLED) and len(thing.cells) >= len(unit.cells)
    return repeats and not (unit.terms or unit.mostly(names_a_model))
