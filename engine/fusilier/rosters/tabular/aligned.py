"""A table whose columns are lined up with spaces."""

import re
from itertools import takewhile

from fusilier.rosters.lexicon import Lexicon
from fusilier.rosters.tabular.header import MOST_COLUMNS, Row, header_of

CELL = re.compile(r"\S+(?: \S+)*")
_MARGIN = 4  # lines at most, above the header and below the last row


def aligned_rows(text: str, lexicon: Lexicon) -> list[Row]:
    """Its rows, if it is all one such table, with numbers that only its header can explain."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if re.search(r"\w", line)]
    for place, (_, line) in enumerate(lines[: _MARGIN + 1]):
        titles = list(CELL.finditer(line))
        header = header_of([title[0] for title in titles], lexicon)
        if not header or header.lists_things or len(titles) > MOST_COLUMNS:
            continue
        ratings = sum(term.spec.kind == "number" for term in header.terms)
        tallies = "count" in header.roles and len(header.used) == len(titles) > 2
        footer = takewhile(lambda row: len(CELL.findall(row[1])) == 1, lines[: -_MARGIN - 1 : -1])
        end = len(lines) - len(list(footer))
        rows = [(n, _cells(line, titles)) for n, line in lines[place:end]]
        fewest = 2 if tallies else 3
        whole = rows[1:] and all(sum(map(bool, cells)) >= fewest for _, cells in rows)
        if whole and (ratings > 1 or tallies):
            return sorted([*((n, [line]) for n, line in (*lines[:place], *lines[end:])), *rows])
    return []


def _cells(line: str, titles: list[re.Match[str]]) -> list[str]:
    """One for each title. A row with blanks has none unless each cell stands under one title."""
    found = list(CELL.finditer(line))
    if len(found) >= len(titles):
        return [] if found[len(titles) :] else [cell[0] for cell in found]
    cells = [""] * len(titles)
    for cell in found:
        over = [
            n for n, t in enumerate(titles) if t.start() < cell.end() and cell.start() < t.end()
        ]
        if len(over) != 1 or cells[over[0]]:
            return []
        cells[over[0]] = cell[0]
    return cells
