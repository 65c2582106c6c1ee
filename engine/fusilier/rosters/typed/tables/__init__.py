"""The tables within a typed list. Each row is written out as a line, and read as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from fusilier.rosters.tabular.header import MOST_COLUMNS
from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.tables.cells import (
    BAR,
    GUTTER,
    TAB,
    Cell,
    cells_of,
    last_tags,
    separator_in,
    under,
)
from fusilier.rosters.typed.tables.columns import Column, columns_of
from fusilier.rosters.typed.tables.titles import Role, is_a_title
from fusilier.rosters.typed.tables.writing import Writer, Written
from fusilier.rosters.typed.tokens import has, names_a_model, tokens_of

LONGEST_ROW = 500  # characters
_NO_ROW = re.compile(r"[\W_]*$|\s*[•·●▪*]\s")  # a rule, or an item with a bullet
_WORDY = re.compile(r"[^\W\d_]{2}")
_MOST_COMPARED = 20  # rows
_UNSURE = (Role.SAID, Role.UNKNOWN, Role.UNKEPT)
_NAMELESS = 8  # spaces before a header's first title, which leave room for a column with none


@dataclass
class Table:
    header: int  # its line's number
    separator: str
    titles: list[Cell]
    is_framed: bool  # a bar opens each row
    is_ragged: bool  # it has as many tabs between two cells as line them up
    rows: dict[int, list[Cell]] = field(default_factory=dict)
    captions: dict[int, Cell] = field(default_factory=dict)  # the rows that have only one cell
    columns: list[Column] = field(default_factory=list)

    @property
    def unread(self) -> list[str]:
        return [each.title.text for each in self.columns if each.role is Role.UNKNOWN]

    def take(self, number: int, row: str) -> None:
        """A line that is no row of it is left as it is, and more rows may follow that."""
        if self.separator not in row or _NO_ROW.match(row):
            return
        cells = cells_of(row, self.separator)
        if self.is_framed and not cells[0].text:
            del cells[0]
        if self.is_ragged:
            cells = [cell for n, cell in enumerate(cells) if cell.text or not n]
        filled = [cell for cell in cells if not cell.is_blank]
        is_spaced = self.separator == GUTTER
        if len(filled) == 1 and not is_spaced and filled[0] in cells[:2]:
            self.captions[number] = filled[0]
        elif len(filled) >= (2 if is_spaced else 1):
            placed = under(self.titles, cells, self.separator)
            surely = not is_spaced or number - 1 in self.rows
            if placed and (surely or self._fits(placed)):
                self.rows[number] = placed

    def _fits(self, row: list[Cell]) -> bool:
        """After a break, a spaced line is no row if it has words under a column of numbers."""
        above = list(islice(self.rows.values(), _MOST_COMPARED))
        for n, cell in enumerate(row):
            filled = [each[n].untagged for each in above if not each[n].is_blank]
            if filled and all(map(str.isdecimal, filled)) and _WORDY.search(cell.untagged):
                return False
        return True


def tables_in(rows: list[str], glossary: Glossary) -> list[Table]:
    """An ancient list's columns are read where they stand, as they often have no header."""
    if glossary.vocabulary.solitary:
        return []
    tables: list[Table] = []
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_ROW:
            continue
        follows_a_row = number > 1 and separator_in(row) == separator_in(rows[number - 2]) != ""
        follows_a_row = follows_a_row or bool(tables and number - 1 in tables[-1].captions)
        if table := _headed_by(number, row, follows_a_row, glossary):
            tables.append(table)
        elif tables:
            tables[-1].take(number, row)
    for table in (table for table in tables if table.rows):
        table.columns = columns_of(table.titles, list(table.rows.values()), glossary)
    return [table for table in tables if table.columns and not _is_typed(table, glossary)]


def _is_typed(table: Table, glossary: Glossary) -> bool:
    """As a line is that has a weapon or a quality for a title, or only a space too many."""
    for column in (each for each in table.columns if each.role in _UNSURE):
        title = list(tokens_of(column.title.text, glossary))
        if len(title) == 1 and not is_a_title(column.title.text, glossary.lexicon):
            kit = title[0].meaning.kit
            if has(title, Sense.VALUE) or (kit and kit.is_weapon and not title[0].meaning.plural):
                return True
    first, second, *others = table.titles
    close = second.start == first.start + len(first.text) + len(GUTTER)
    close = close and next(iter(table.rows.values()))[1].start != second.start
    named = all(column.role in (Role.THING, Role.UNIT, Role.SAID) for column in table.columns)
    return table.separator == GUTTER and close and named and not others


def written_out(table: Table, rows: list[str], glossary: Glossary) -> Iterator[tuple[int, Written]]:
    writer = Writer(table.columns, glossary)
    for number in sorted((*table.rows, *table.captions)):
        if number in table.captions:
            (line := Written()).add(table.captions[number])
        else:
            if number - 1 not in table.rows and number - 1 != table.header:
                writer.hear(rows[number - 2][:LONGEST_ROW])
            line = writer.line_of(table.rows[number])
        line.add(last_tags(rows[number - 1]))
        yield number, line


def _headed_by(number: int, row: str, follows_a_row: bool, glossary: Glossary) -> Table | None:
    """Where a table starts, one known title is enough. Within one, a row may have no digit too."""
    if not (separator := separator_in(row)) or re.search(r"\d|\{(?!ok)", row):
        return None
    framed = row.lstrip().startswith(BAR)
    titles = [cell.without_stars() for cell in cells_of(row, separator)[framed:]]
    named = [title for title in titles if title.text]
    if not 1 < len(named) <= MOST_COLUMNS:
        return None
    known = sum(is_a_title(title.text, glossary.lexicon) for title in named)
    tallies = sum(title.text.endswith("s") for title in named) if not follows_a_row else 0
    plainly = known > 1 and 2 * (known + tallies) >= len(named)
    if not (
        plainly or (known and named[2:] and not follows_a_row and _may_be_titles(row, glossary))
    ):
        return None
    if separator == GUTTER and titles[0].start >= _NAMELESS:
        named.insert(0, Cell(0, ""))
    elif not titles[0].text:
        named.insert(0, titles[0])
    ragged = separator == TAB and not all(title.text for title in titles[1 : len(named)])
    if separator == BAR:
        named = titles[: titles.index(named[-1]) + 1]
    return Table(number, separator, named, framed, ragged)


def _may_be_titles(row: str, glossary: Glossary) -> bool:
    tokens = list(tokens_of(row, glossary))
    return not (names_a_model(tokens) or has(tokens, Sense.HQ, Sense.CAMP, Sense.COLON, Sense.STOP))
