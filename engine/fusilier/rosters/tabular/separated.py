"""The cells of CSV, TSV and the like."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from fusilier.errors import Refused
from fusilier.rosters.lexicon import Lexicon
from fusilier.rosters.tabular.header import HEADER_WITHIN, MOST_COLUMNS, Header, Row, header_of

TOTAL = r"(?:grand |sub-?)?totals?\b|sum\b|summe\b|gesamt\b"
DITTO = ('"', "''", "〃", "ditto")
SEPARATORS = "\t;,|"


def without_blank_end(text: str) -> str:
    """A spreadsheet may save a million empty rows after the last that is filled."""
    end = text.find("\n", len(text.rstrip(f' \n"{SEPARATORS}')))
    return text if end < 0 else text[: end + 1]


def separator_of(text: str, lexicon: Lexicon) -> tuple[str, Header] | None:
    """The separator that gives the text the fullest header, and that header."""
    filled = (line[:5000] for line in io.StringIO(text) if line.strip())
    lines = list(islice(filled, HEADER_WITHIN))
    found = []
    for separator in SEPARATORS:
        for row in (next(csv.reader([line], delimiter=separator)) for line in lines):
            if header := header_of(row, lexicon) or header_of(spread(row), lexicon):
                padded = header.titles[-1].endswith(";")
                rank = (len(header.used), not padded, any(row[1:]))
                found.append((rank, separator, header))
                break
    return max(found, key=lambda each: each[0])[1:] if found else None


def spread(cells: list[str]) -> list[str]:
    """A line that was all put in one cell, by a spreadsheet that expected another separator."""
    if not cells or any(cells[1:]) or "\n" in cells[0].strip() or len(cells[0]) > 50_000:
        return cells
    separator = max(SEPARATORS, key=cells[0].count)
    return next(csv.reader([cells[0].strip()], delimiter=separator), cells)


def rows_of(text: str, separator: str) -> list[Row]:
    rows = [row for row in _rows(text, separator) if any(row[1])]
    widths = [len(cells) for _, cells in rows[-4:]]
    short = len(widths) > 2 and len(set(widths[:-1])) == 1 and widths[-1] < widths[0]
    if short and (last := text.rpartition("\n")[2]) and not re.search(TOTAL, last, re.I):
        raise Refused(
            f"It looks cut short: line {rows[-1][0]} stops after {widths[-1]} of "
            f"{widths[0]} columns. If that is all there is, end the line with Enter."
        )
    return rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    # A quotation that is never closed swallows this last, empty line.
    lines, start = [*io.StringIO(text.removesuffix("\n") + "\n"), "\n"], 1
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if reader.line_num == len(lines) and cells:
                raise Refused(f"A quotation mark on line {start} is never closed: is it cut short?")
            if any(cells[MOST_COLUMNS:]):
                raise Refused(f"Line {start} is past the limit of {MOST_COLUMNS} columns.")
            yield start, cells[:MOST_COLUMNS]
            start = reader.line_num + 1
    except csv.Error as error:
        raise Refused(f"Line {start} cannot be read: {error}.") from error
