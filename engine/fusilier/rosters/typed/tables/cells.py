"""The cells of a row that is parted by bars, tabs or runs of spaces, each with its place."""

import re
from typing import NamedTuple

from fusilier.rosters.tabular.aligned import CELL
from fusilier.rosters.tabular.separated import DITTO
from fusilier.rosters.typed.tokens import SPACED_TAG

BAR, TAB, GUTTER = "|", "\t", "  "
# What is said of the whole line stands after its last cell.
_OF_THE_LINE = re.compile(r"(?: ?\{(?:unit|element|note|title|side|ok|set [^{}]*)\}){1,6}$")
_WHOLE = re.compile(r"^(\d+)\.0+$")  # as a spreadsheet may show it
_BLANKS = ("", "n/a", "none", *DITTO)  # a unit holds until the next is named
_SLACK = 2  # characters, by which a cell may start before its title


class Cell(NamedTuple):
    start: int
    text: str

    @property
    def is_blank(self) -> bool:
        return self.untagged.strip("-–— ").lower() in _BLANKS

    @property
    def untagged(self) -> str:
        return SPACED_TAG.sub("", self.text)

    @property
    def tags(self) -> str:
        return "".join(tag[0] for tag in SPACED_TAG.finditer(self.text))

    def split(self, separator: str) -> list["Cell"]:
        cells, start = [], self.start
        for text in self.text.split(separator):
            cells.append(Cell(start + len(text) - len(text.lstrip()), text.strip()))
            start += len(text) + 1
        return cells

    def without_stars(self) -> "Cell":
        bold = self.text.startswith("**") and self.text.endswith("**")
        return Cell(self.start + 2, self.text[2:-2]) if bold else self


def last_tags(row: str) -> Cell:
    found = _OF_THE_LINE.search(row.rstrip())
    return Cell(found.start(), found[0]) if found else Cell(len(row), "")


def separator_in(row: str) -> str:
    return next((each for each in (BAR, TAB, GUTTER) if each in row.strip()), "")


def cells_of(row: str, separator: str) -> list[Cell]:
    row = row[: last_tags(row).start]
    if separator == GUTTER:
        return [Cell(found.start(), found[0]) for found in CELL.finditer(row)]
    cells = Cell(0, row).split(separator)
    return [Cell(cell.start, _WHOLE.sub(r"\1", cell.text)) for cell in cells]


def under(titles: list[Cell], cells: list[Cell], separator: str) -> list[Cell]:
    """A cell for each title, or none if they do not fit."""
    filled = [cell for cell in cells if cell.text]
    if len(filled) == len(titles):
        return filled
    placed = [Cell(0, "")] * len(titles)
    if separator != GUTTER:
        spare = any(cell.text for cell in cells[len(titles) :])
        return [] if spare else [*cells, *placed][: len(titles)]
    shift, last = 0, -1  # a correction pushes the later cells along
    for cell in cells:
        column = _column_of(cell.start - shift, len(cell.untagged), titles)
        if column <= last:
            return []
        placed[column], last, shift = cell, column, shift + len(cell.tags)
    return placed


def _column_of(start: int, length: int, titles: list[Cell]) -> int:
    """The first title that it stands under, or else the last that starts before it."""
    over = (
        n
        for n, t in enumerate(titles)
        if t.start < start + length and start < t.start + len(t.text)
    )
    return next(over, max(0, sum(title.start <= start + _SLACK for title in titles) - 1))
