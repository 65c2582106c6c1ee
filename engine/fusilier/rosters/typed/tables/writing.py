"""A table's row as the line that a player would have typed, with where each word came from."""

import re
from dataclasses import dataclass, field

from fusilier.rosters.lexicon import Term
from fusilier.rosters.names import NOBODY
from fusilier.rosters.remarks import Entry, LineRead, Span, Taken
from fusilier.rosters.tabular.separated import TOTAL
from fusilier.rosters.typed.glossary import NOUNS, Glossary, Sense
from fusilier.rosters.typed.tables.cells import Cell
from fusilier.rosters.typed.tables.columns import Column, side_words
from fusilier.rosters.typed.tables.titles import Role
from fusilier.rosters.typed.tokens import (
    Token,
    has,
    is_a_vehicle,
    is_armour,
    largest_body,
    tokens_of,
)
from fusilier.vocabulary import Size

_LETTER = re.compile(r"[A-Z]|\d\d?(?:st|nd|rd|th)?")
_TOTAL = re.compile(rf"(?i)(?:{TOTAL}):?")
Cells = dict[Role | None, Cell]  # those of a row that are filled
_ON_FOOT = (Sense.HQ, Sense.MEN, Sense.TROOPS, Sense.OBSERVER)
_FEWEST_FIGURES = 5  # in a company, where a column of counts has them


@dataclass
class Written:
    text: str = ""
    places: list[int | None] = field(default_factory=list)  # of each character, in the row
    spans: list[Span] = field(default_factory=list)  # of cells that are not copied
    is_a_row: bool = False  # and not one cell by itself
    labels: list[int] = field(default_factory=list)  # the end of each side or unit that it starts
    is_within: bool = False  # a unit that a column names

    def colour(self, cell: Cell, taken: Taken) -> None:
        self.spans.append(Span(cell.start, cell.start + len(cell.text), taken))

    def add(self, *pieces: str | Cell) -> None:
        for piece in pieces:
            if isinstance(piece, Cell):
                self.text += piece.text
                self.places += range(piece.start, piece.start + len(piece.text))
            else:
                self.text += piece
                self.places += [None] * len(piece)

    def start_of(self, at: int) -> int:
        return next((place for place in self.places[at:] if place is not None), 0)

    def in_the_row(self, read: LineRead) -> LineRead:
        """What was read of the line, said of the row's own characters."""
        spans = [Span(*found, s.taken) for s in read.spans for found in self._runs(s.start, s.end)]
        entries = tuple(filter(None, map(self._entry, read.entries)))
        return read._replace(spans=tuple(sorted([*spans, *self.spans])), entries=entries)

    def _entry(self, entry: Entry) -> Entry | None:
        runs = self._runs(entry.start, entry.end)
        if not runs:
            return None
        return entry._replace(start=runs[0][0], end=max(end for _, end in runs), is_in_a_row=True)

    def _runs(self, start: int, end: int) -> list[tuple[int, int]]:
        runs: list[tuple[int, int]] = []
        for place in (each for each in self.places[start:end] if each is not None):
            goes_on = runs and runs[-1][1] == place
            runs.append((runs.pop()[0] if goes_on else place, place + 1))
        return runs


class Writer:
    """Is given a table's rows in order, since a side or a unit holds until another is named."""

    def __init__(self, columns: list[Column], glossary: Glossary) -> None:
        self._columns, self._glossary = columns, glossary
        self._roles = [column.role for column in columns]
        title = columns[self._roles.index(Role.THING)].title.text
        self._body = f" {title}" if largest_body(tokens_of(title, glossary)) else ""  # "I Company"
        self._of_units = [column for column in columns if column.is_of_its_unit]
        self._heading = 0  # the size of the body that the last heading among the rows names
        self._last = dict.fromkeys((Role.SIDE, Role.PARENT, Role.UNIT), "")

    def hear(self, heading: str) -> None:
        self._heading = largest_body(tokens_of(heading, self._glossary))

    def line_of(self, row: list[Cell]) -> Written:
        line, row = Written(is_a_row=True), [cell.without_stars() for cell in row]
        cells = {
            role: cell for role, cell in zip(self._roles, row, strict=True) if not cell.is_blank
        }
        if total := next((cell for cell in row[:2] if _TOTAL.fullmatch(cell.text)), None):
            line.add(total, ": ", cells.get(Role.STRENGTH, ""))
            return line
        self._open(line, row, cells)
        spare = cells.pop(Role.STANDS) if self._counts_no_copies(cells) else None
        self._name(line, cells)
        for column, cell in zip(self._columns, row, strict=True):
            if cell.text and column not in self._of_units:
                self._say(line, column, cell, cells)
        if spare:
            line.add(" | ", spare)  # so that it is asked about
        return line

    def _open(self, line: Written, row: list[Cell], cells: Cells) -> None:
        if self._starts(line, Role.SIDE, row, cells):
            self._last[Role.UNIT] = ""
        if parent := cells.get(Role.PARENT):
            line.colour(parent, "name")
            if parent.text != self._last[Role.PARENT]:
                self._last |= {Role.PARENT: parent.text, Role.UNIT: ""}
        self._starts(line, Role.UNIT, row, cells)
        line.is_within = bool(self._last[Role.UNIT])

    def _starts(self, line: Written, role: Role, row: list[Cell], cells: Cells) -> bool:
        """Write the side or the unit, if it is not that of the row above."""
        if not (cell := cells.get(role)):
            return False
        if is_new := cell.untagged.casefold() != self._last[role]:
            before, after = side_words(cell.text, self._glossary) if role is Role.SIDE else ("", "")
            line.add(before, cell, after)
            for column in self._of_units if role is Role.UNIT else ():
                self._say(line, column, row[self._columns.index(column)], cells)
            line.add(": ")
            line.labels.append(len(line.text))
            self._last[role] = cell.untagged.casefold()
        else:
            line.colour(cell, "name")
        return is_new

    def _name(self, line: Written, cells: Cells) -> None:
        thing = cells.get(Role.THING, Cell(0, ""))
        if sign := cells.get(Role.SIGN):
            line.add(f"‹{sign.text}› ")
            line.colour(sign, "name")
        if not (count := cells.get(Role.COUNT) or cells.get(Role.STANDS)):
            line.add(thing, self._body if _LETTER.fullmatch(thing.text) else "")
        elif not count.text.isdecimal():
            line.add(count, " ", thing)
        else:
            before, after = self._counted(count.text, thing, Role.COUNT not in cells)
            line.add(before, thing, after)
            line.colour(count, "count")
        if gun := cells.get(Role.GUN):
            line.add(" (", gun, ")")

    def _counts_no_copies(self, cells: Cells) -> bool:
        """Beside a company's figures, its bases or its vehicles are no more companies."""
        if not (Role.STANDS in cells and Role.STRENGTH in cells) or self._may_count(cells):
            return False
        return not has(self._tokens(cells.get(Role.THING)), Sense.KIT, Sense.CALIBRE)

    def _counted(self, count: str, thing: Cell, of_stands: bool) -> tuple[str, str]:
        """The words before and after a thing. Eight beside "A Coy" are not eight companies."""
        named = self._tokens(thing)
        body = largest_body(named) > Size.SECTION
        if not self._glossary.vocabulary.counts_figures:
            whole = body and of_stands and largest_body(named) >= self._heading
            return ("", f": {count} stands") if whole else (f"{count} x ", "")
        men = not (Role.STRENGTH in self._roles or has(named, Sense.KIT, Sense.CALIBRE))
        if men and of_stands:
            return "", f" | {count} bases"
        if men and (int(count[:9]) >= _FEWEST_FIGURES or (has(named, *NOUNS) and not body)):
            return "", f" | {count} figs"
        return ("" if count == "1" and body else f"{count} x "), ""

    def _say(self, line: Written, column: Column, cell: Cell, cells: Cells) -> None:
        """All that follows the thing's name."""
        is_nobody = column.role is Role.PLAYER and NOBODY.match(cell.text)
        if is_nobody or column.role in (Role.UNKEPT, Role.UNKNOWN):
            line.colour(cell, "note")
        elif column.role is Role.FIELD:
            line.add(*self._field(column, cell))
        elif cell.is_blank:
            return
        elif column.role is Role.PLAYER:
            line.add(" (player: ‹", cell, "›)")
        elif column.role is Role.TALLY and cell.text != "0":
            is_begun = ":" in line.text[max(line.labels, default=0) :]
            line.add(", " if is_begun else ": ", cell, f" {column.title.text}")
        elif column.role is Role.MEASURE and cell.text.isdecimal():
            line.add(" | ", cell, f" {column.title.text.lower()}")
        elif column.role is Role.STRENGTH and cell.text.isdecimal() and not self._may_count(cells):
            line.add(" | ", cell, " figs")
        elif column.role in (Role.STRENGTH, Role.MEASURE, Role.SAID):
            line.add(", " if Role.TALLY in self._roles else " | ", cell)

    def _may_count(self, cells: Cells) -> bool:
        """Whether a row's strength may be so many vehicles or stands, as the reader will settle."""
        thing, kit = (self._tokens(cells.get(role)) for role in (Role.THING, Role.SAID))
        armour = any(map(is_armour, kit)) and not has(thing, *_ON_FOOT)
        vehicles = armour or any(map(is_a_vehicle, thing))
        return vehicles or not self._glossary.vocabulary.counts_figures

    def _tokens(self, cell: Cell | None) -> list[Token]:
        return list(tokens_of(cell.untagged, self._glossary)) if cell else []

    def _field(self, column: Column, cell: Cell) -> list[str | Cell]:
        values = cell.split("/") if column.terms[1:] else [cell]
        if len(values) != len(column.terms):
            return [] if cell.is_blank else [" | ", cell]
        return [
            piece for pair in zip(column.terms, values, strict=True) for piece in self._set(*pair)
        ]

    def _set(self, term: Term, cell: Cell) -> list[str | Cell]:
        spec, value = term.spec, self._glossary.lexicon.value(term, cell.text)
        if cell.is_blank:
            return [f" | {spec.title} 0"] if spec.name == "anti_tank" else []
        if spec.kind == "switch" and value is not None:
            return [f" | {spec.title}"] if value else []
        labelled = value is not None and (spec.kind != "number" or cell.text[0].isdecimal())
        return [f" | {spec.title} " if labelled else " | ", cell]
