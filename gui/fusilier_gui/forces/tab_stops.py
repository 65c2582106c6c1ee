"""Where a list's tabs stop, so that the cells of a pasted spreadsheet stand in columns."""

from collections.abc import Iterable
from itertools import accumulate
from statistics import mode

from PySide6.QtGui import QFontMetrics

from fusilier_gui.theme import theme

INDENT, _GAP, _WIDEST = 32, 10, 160


def tab_stops(lines: Iterable[str], metrics: QFontMetrics) -> list[int]:
    """None unless most rows have as many cells, as they have not if tabs only line words up."""
    rows = [line.split("\t")[:-1] for line in lines if "\t" in line.strip()]
    usual = mode(map(len, rows)) if rows else 0
    alike = [row for row in rows if len(row) == usual]
    if 2 * len(alike) <= len(rows):
        return []
    widths = (max(map(metrics.horizontalAdvance, cells)) for cells in zip(*alike, strict=True))
    least, gap, most = map(theme.px, (INDENT, _GAP, _WIDEST))
    return list(accumulate(max(least, min(width + gap, most)) for width in widths))
