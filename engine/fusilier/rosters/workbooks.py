"""The cells of an .xlsx workbook, as text."""

import io
import warnings
import zipfile
from contextlib import closing
from typing import Any

from fusilier.errors import Refused
from fusilier.rosters.sheets import MOST_COLUMNS, Row

LARGEST_UNPACKED = 20_000_000
MOST_ROWS = 10_000
MOST_SHEETS = 50


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The filled rows of each sheet that has any, the visible sheets first."""
    try:
        _check(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return _read(data)
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise Refused("The workbook is damaged or cut short.") from error


def _check(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # `zipfile` never unpacks more than these sizes declare.
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Refused(f"It unpacks to more than the limit of {LARGEST_UNPACKED // 10**6} MB.")
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise Refused("It is not an .xlsx workbook. Save it as .xlsx or CSV, or paste it in.")


def _read(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        if len(values.worksheets) > MOST_SHEETS:
            raise Refused(f"It has more than the limit of {MOST_SHEETS} sheets.")
        sheets = sorted(values.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        found = {sheet.title: _rows(sheet, formulas[sheet.title]) for sheet in sheets}
    return {title: rows for title, rows in found.items() if rows}


def _rows(values: Any, formulas: Any) -> list[Row]:
    """A formula that was never worked out is shown as itself, so that it is not taken as blank."""
    rows = []
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write wrong ones
    both = zip(*(s.iter_rows(values_only=True) for s in (values, formulas)), strict=True)
    for line, (cells, written) in enumerate(both, 1):
        if all(cell is None for cell in written):
            continue
        if line > MOST_ROWS or any(cell is not None for cell in written[MOST_COLUMNS:]):
            limit = f"{MOST_ROWS:,} rows or {MOST_COLUMNS} columns"
            raise Refused(f"Sheet “{values.title}” is past the limit of {limit}.")
        pairs = zip(cells[:MOST_COLUMNS], written, strict=False)
        rows.append((line, [_text(formula if cell is None else cell) for cell, formula in pairs]))
    width = max((len(cells) for _, cells in rows), default=0)
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
