"""The lines that head a table, or some of its rows."""

from itertools import pairwise

from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.tokens import has, names_a_model


def mark_captions(lines: list[Line]) -> None:
    """Each is one name, whatever its commas. A table that has none is under nothing above it."""
    for above, line, row in zip([None, *lines], lines, lines[1:], strict=False):
        if line.kind is Kind.COLUMNS and row.is_a_row:
            if above and _names_a_table(above, line):
                above.is_a_caption = above.opens = above.stressed = True
            else:
                row.after_gap = line.after_gap
    for line, row in pairwise(lines):
        if row.is_a_row and not row.after_gap and _lists_nothing(line):
            line.is_a_caption = line.opens = line.stressed = True
            line.after_gap = line.after_gap or line.written is not None


def _names_a_table(line: Line, header: Line) -> bool:
    named = has(line.tokens, Sense.BODY) and (line.after_gap or line.number < 3)
    return _lists_nothing(line) and (named or (line.stressed and not header.after_gap))


def _lists_nothing(line: Line) -> bool:
    listed = line.is_a_row or line.names_troops or names_a_model(line.tokens)
    spoken = line.has_a_stop or has(line.tokens, Sense.LEAD_IN, Sense.VERB)
    return line.kind is Kind.THINGS and not (listed or spoken)
