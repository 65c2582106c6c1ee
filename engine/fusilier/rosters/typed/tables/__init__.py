"""The tables within a typed list. Each row is written out as a line, and read as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fusilier.rosters.tabular.header import MOST_COLUMNS
from fusilier.rosters.typed.glossary import Glossary
from fusilier.rosters.typed.tables.cells import (
    BAR,
    GUTTER,
    Cell,
    cells_of,
    last_tags,
    separator_in,
    under,
)
from fusilier.rosters.typed.tables.columns import Column, Role, columns_of, is_a_title
from fusilier.rosters.typed.tables.writing import Writer, Written

LONGEST_ROW = 500  # characters
_NAMELESS = 8  # spaces before a header's first title, which leave room for a column with none


@dataclass
class Table:
    header: int  # its line's number
    separator: str
    titles: list[Cell]
    is_framed: bool  # a bar opens each row
    rows: dict[int, list[Cell]] = field(default_factory=dict)
    captions: dict[int, Cell] = field(default_factory=dict)  # the rows that have only one cell
    columns: list[Column] = field(default_factory=list)

    @property
    def unread(self) -> list[str]:
        return [each.title.text for each in self.columns if each.role is Role.UNKNOWN]

    def take(self, number: int, row: str) -> None:
        """A line that is no row of it is left as it is, and more rows may follow that."""
        if self.separator not in row or not re.search(r"[^\W_]", row):
            return
        cells = cells_of(row, self.separator)
        if self.is_framed and not cells[0].text:
            del cells[0]
        filled = [cell for cell in cells if not cell.is_blank]
        if len(filled) == 1 and self.separator != GUTTER:
            self.captions[number] = filled[0]
        elif filled[1:] and (placed := under(self.titles, cells, self.separator)):
            self.rows[number] = placed


def tables_in(rows: list[str], glossary: Glossary) -> list[Table]:
    """An ancient list's columns are read where they stand, as they often have no header."""
    if glossary.vocabulary.solitary:
        return []
    tables: list[Table] = []
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_ROW:
            continue
        if table := _headed_by(number, row, glossary):
            tables.append(table)
        elif tables:
            tables[-1].take(number, row)
    for table in (table for table in tables if table.rows):
        table.columns = columns_of(table.titles, list(table.rows.values()), glossary)
    return [table for table in tables if table.columns]


def written_out(table: Table, rows: list[str], glossary: Glossary) -> Iterator[tuple[int, Written]]:
    writer = Writer(table.columns, glossary)
    for number in sorted((*table.rows, *table.captions)):
        if number in table.rows:
            line = writer.line_of(table.rows[number])
        else:
            (line := Written()).add(table.captions[number])
        line.add(last_tags(rows[number - 1]))
        yield number, line


def _headed_by(number: int, row: str, glossary: Glossary) -> Table | None:
    if not (separator := separator_in(row)) or re.search(r"\d|\{(?!ok)", row):
        return None
    framed = row.lstrip().startswith(BAR)
    titles = [cell.without_stars() for cell in cells_of(row, separator)[framed:]]
    while titles and not titles[-1].text:
        titles.pop()
    named = [title for title in titles if title.text][:MOST_COLUMNS]
    known = sum(is_a_title(title.text, glossary) for title in named)
    if known < 2 or 2 * known < len(named) or len(titles) > MOST_COLUMNS:
        return None
    if separator == GUTTER and titles[0].start >= _NAMELESS:
        titles.insert(0, Cell(0, ""))
    return Table(number, separator, titles, framed)
