"""A sheet's rows: one for each element, under a header that names the columns."""

import re

from fusilier.kit import WORKS
from fusilier.model.frozen import LONGEST_PROSE
from fusilier.rosters.assembly import Muster
from fusilier.rosters.tabular.cells import Cells
from fusilier.rosters.tabular.extras import (
    doubt_its_total,
    may_be_its_crew,
    take_bases,
    take_crew,
    take_heads,
    take_losses,
)
from fusilier.rosters.tabular.filling import Filling, unescaped
from fusilier.rosters.tabular.header import HEADER_WITHIN, Header, Row, header_of
from fusilier.rosters.tabular.headings import captions, under_headings, with_captions
from fusilier.rosters.tabular.numbers import settle_numbers
from fusilier.rosters.tabular.parties import Parties
from fusilier.rosters.tabular.separated import DITTO, TOTAL, spread
from fusilier.rosters.tabular.workbooks import Merged
from fusilier.rosters.typed.ancients.commands import is_a_command
from fusilier.rosters.typed.ancients.stars import (
    PUBLISHED,
    give_the_general,
    is_a_footnote,
    is_a_key,
)
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import excerpt
from fusilier.rosters.typed.line_remarks import states_total
from fusilier.rosters.typed.margins import is_small_talk
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.rows import LONGEST_LINE
from fusilier.vocabulary import Draft

_STAMP = re.compile(r"(?i)#|//|(?:exported|generated|printed)\b")  # by the program that wrote it
_SENTENCE = re.compile(r"(?:\S+ ){7,}\S+\.|(?=.* (?:is|are|was|were) )(?:\S+ ){5,}\S+")
_AFTERTHOUGHT = re.compile(r"(?<=\w\w)\. [A-Z]\w*(?: \S+){4,}\.$")  # a sentence, after a title
_BOLD = re.compile(r"^\*\*(.+)\*\*$")
_BOLD_START = re.compile(r"^\*\*([^*]+)\*\*")
_STAR = re.compile(r"(?<!\*)(?:\(\*\)|\*) *$")
_OF_A_UNIT = ("arrives", "quality", "hidden", "off_table")


def read_sheet(rows: list[Row], muster: Muster) -> bool:
    """Returns whether there was a header."""
    rows = [(line, cells) for line, cells in rows if re.search(r"[^-:=\s]", "".join(cells))]
    for place, (line, cells) in enumerate(rows[:HEADER_WITHIN]):
        header = header_of(cells, muster.lexicon) or header_of(spread(cells), muster.lexicon)
        if not header:
            continue
        packed = not any(cells[1:])  # each line stands whole in its first cell
        body = [(n, spread(row) if packed else row) for n, row in rows[place + 1 :]]
        named = captions(rows, header, Cells(muster.glossary), muster.lexicon)
        body = with_captions(body, named, header)
        settle_numbers(body, header, muster, line)
        sheet = _Sheet(header, muster, rows)
        sheet.preamble([row for row in rows[:place] if row[0] not in named] or rows[:place])
        body = under_headings(body, header, sheet.cells, muster.lexicon, named)
        for done, row in enumerate(body):
            muster.report(0.1 + 0.6 * done / len(rows))
            sheet.read(*row)
        sheet.read_names()
        for column in sorted(sheet.unused):
            said = f"“{header.titles[column]}”" if header.titles[column] else column + 1
            meaning = muster.glossary.meaning(header.titles[column])
            if meaning and meaning.sense in (Sense.UNKEPT, Sense.COST, Sense.IN_ALL):
                muster.assume(line, f"Column {said} is not kept")
            else:
                muster.query(line, f"Column {said} is not understood and is left out")
        return True
    return False


class _Sheet:
    def __init__(self, header: Header, muster: Muster, rows: list[Row]) -> None:
        self.header, self.muster, self.lexicon = header, muster, muster.lexicon
        self.cells = Cells(muster.glossary)
        self.filling = Filling(header, muster, self.cells)
        self.unused: set[int] = set()
        self.unit: Draft | None = None
        led = "general" in muster.lexicon.fields
        self.stars = led and any(_is_a_key(row) for _, row in rows)  # one marks the general
        self.published = led and not any(is_a_footnote(row[0]) for _, row in rows)
        self.command = ""  # that a row has started
        self.known: dict[str, Part] = {}
        sides = header.titles[header.roles["force"]] if "force" in header.roles else ""
        self.parties = Parties(muster, self.cells, sides)
        self.counts_heads = False  # its column of counts has given some body's figures
        muster.exact = header.is_ours

    def preamble(self, rows: list[Row]) -> None:
        texts = [(line, " ".join(" ".join(cells).split())) for line, cells in rows]
        texts = [(line, text) for line, text in texts if not text.startswith("sep=")]
        title = next((line for line, text in texts if not _STAMP.match(text)), None)
        for line, text in texts:
            if line == title:
                self.muster.title(_AFTERTHOUGHT.sub("", _BOLD_START.sub(r"\1", text[:500])))
                self.muster.side |= self.cells.side_fields(text)
            elif not self._rates_the_side(line, [text]):
                say = self.muster.query if self.cells.gives_figures(text) else self.muster.assume
                say(line, f"“{excerpt(text)}” is above the header, and is left out")

    def read(self, line: int, row: list[str]) -> None:
        muster = self.muster
        if self.stars and _is_a_key(row):
            muster.assume(line, f"“{excerpt(row[0])}” is a key, and is left out")
            return
        starred = self.stars and any(map(_STAR.search, row))
        may_lead = self.published and not muster.exact and any(c.endswith(PUBLISHED) for c in row)
        row = [_STAR.sub("", cell) for cell in row] if starred or may_lead else row
        if not (cells := self._tidy(line, row)):
            return
        if self._starts_a_command(cells) or self._rates_the_side(line, cells):
            return
        said = {role: unescaped(cells[column]) for role, column in self.header.roles.items()}
        if not muster.exact and self._is_total(line, cells, said):
            return
        if not self.parties.takes(line, said.get("force", "")):
            return
        element = Part(line, said.get("element", ""), may_lead=may_lead)
        if not muster.exact:
            self.cells.describe_row(element, element.name or said["unit"])
        sound = self.filling.fill(element, cells, said)
        if starred:
            give_the_general(element)
        if self.command and not element.fields.get("command"):
            element.fields["command"] = self.command
        if not muster.exact:
            self.cells.take_settings(element, element.name or said["unit"])
            take_bases(element, said.get("bases", ""), self.lexicon.vocabulary)
            take_crew(element, said.get("crew", ""))
            self._take_amounts(element, said)
            take_losses(element, said.get("losses", ""))
            self.cells.settle(element, said["unit"] or (self.unit.name if self.unit else ""))
        if works := element.records.pop("works", []):
            muster.works += [{"name": "Field works"} | each for each in works]
        if not (said["unit"] or element.name or element.is_sized or any(element.records.values())):
            muster.side |= {n: v for n, v in muster.split_off(element, "side").items() if v}
            if works or not (element.fields and self.unit):
                return
        if sound and element.kit and element.kit.kind in WORKS:
            element.name = element.name or said["unit"]
            muster.dig(element)
            return
        unit = self._unit(line, said)
        if sound:
            self._add(element, unit, said)

    def read_names(self) -> None:
        """What the units' names say, once their columns have had their say."""
        if "element" in self.header.roles and not self.muster.exact:
            for unit in self.known.values():
                self.cells.take_settings(unit, unit.name)
                self.cells.take_bodies(unit)

    def _take_amounts(self, element: Part, said: dict[str, str]) -> None:
        if self.lexicon.vocabulary.solitary and element.count is None:
            element.name = element.name or said["unit"]
            self.cells.take_count(element)
        elif self.lexicon.vocabulary.counts_figures and element.count is not None:
            self._take_heads(element)
        elif element.count is None and element.fields.get("strength"):
            self.cells.take_copies(element)
            doubt_its_total(element)
        elif not element.is_sized:
            self.cells.take_figures(element)
            if not element.is_sized:
                self.cells.take_count(element, said["unit"] if "element" not in said else "")

    def _take_heads(self, element: Part) -> None:
        """A column that counts figures in one row may count a crew in the next."""
        doubt_its_total(element)
        if take_heads(element):
            self.counts_heads = self.counts_heads or not element.people
            self.cells.take_count(element)  # "Rifle Coy x3, 8"
        elif self.counts_heads and may_be_its_crew(element):
            element.doubts.append(f"{element.count} is taken as its count, and not as its crew")

    def _tidy(self, line: int, row: list[str]) -> list[str]:
        """A cell for each column, or none if the row is not to be read."""
        header, muster = self.header, self.muster
        if len(spread(row)) == len(header.titles) > 2:
            row = spread(row)
        if (at := header.roles.get("briefing", len(row))) < len(row) and row[at].strip():
            muster.side["briefing"] = unescaped(row[at])[:LONGEST_PROSE]
            row = [*row[:at], "", *row[at + 1 :]]
        merged = [n for n, cell in enumerate(row) if isinstance(cell, Merged)]
        cells = [" ".join(cell.split()) for cell in row]
        if not muster.exact:
            cells = [_BOLD.sub(r"\1", cell) for cell in cells]
        if header.roles.get("element") in merged:  # one element over several rows of weapons
            cells = ["" if n in merged else cell for n, cell in enumerate(cells)]
        elif header.terms.get(self.lexicon.fields["strength"]) in merged:
            muster.query(
                line, "Its strength is merged with the row above, and each row is given it"
            )
        if [*filter(None, cells)] in ([*filter(None, header.titles)], []):
            return []  # the header again, as at the top of each printed page
        if not muster.exact and self._is_only_a_remark(cells):
            muster.assume(
                line, f"“{excerpt(', '.join(filter(None, cells)))}” is a note, and is left out"
            )
            return []
        if not (muster.exact or any(cells[1:])) and _SENTENCE.fullmatch(cells[0]):
            muster.query(line, f"“{excerpt(cells[0])}” is a sentence, and is left out")
            return []
        if max(map(len, cells)) > LONGEST_LINE:
            muster.query(line, f"It has a cell of more than {LONGEST_LINE} characters")
            return []
        if any(cells[len(header.titles) :]):
            muster.query(line, "It has more cells than the header, so check its separators")
        cells = (cells + [""] * len(header.titles))[: len(header.titles)]
        filled = {n for n, cell in enumerate(cells) if cell}
        if filled == {0} and not header.titles[0] and 0 not in header.used:
            muster.query(line, f"“{excerpt(cells[0])}” is outside the table, and is left out")
            return []
        self.unused |= filled - header.used
        return cells if filled else []

    def _starts_a_command(self, cells: list[str]) -> bool:
        """As a row that says only "Left wing" does, in an ancient army."""
        filled = [cell for cell in cells if cell]
        if len(filled) != 1 or self.muster.exact or not self.lexicon.vocabulary.solitary:
            return False
        name = re.sub(r"\[/?[bu]\]", "", filled[0]).strip(" :")
        self.cells.describe(heading := Part(0, name), name)
        if fits := not heading.kit and is_a_command(heading):
            self.command = name
        return fits

    def _rates_the_side(self, line: int, cells: list[str]) -> bool:
        """As "Command Dice 6, morale 15" does, under the table."""
        text, *others = filter(None, cells)
        if others or self.muster.exact or len(text) > LONGEST_LINE:
            return False
        if not self.cells.only_sets_fields(text):
            return False
        self.cells.annotate(said := Part(line), text)
        side = self.muster.split_off(said, "side")
        self.muster.side |= side
        return bool(side) and not said.fields

    def _is_only_a_remark(self, cells: list[str]) -> bool:
        first, *others = [cell for cell in cells if cell]
        return not (others[1:] or re.search(r"\d", "".join(others))) and is_small_talk(first)

    def _is_total(self, line: int, cells: list[str], said: dict[str, str]) -> bool:
        names = [said["unit"], said.get("element", ""), next(filter(None, cells), "")]
        if not any(cells[1:]) and states_total(line, cells[0], self.muster):
            return True
        if not any(re.fullmatch(rf"(?i)(.* )?({TOTAL}).*", name) for name in names):
            return False
        strength = self.lexicon.fields["strength"]
        stated = cells[self.header.terms[strength]] if strength in self.header.terms else ""
        total = int(stated) if re.fullmatch(r"[0-9]{1,9}", stated) else None
        if self.parties.takes(line, ""):
            self.muster.totals.so_far(line, " ".join(filter(None, cells))[:60], total)
        return True

    def _add(self, element: Part, unit: Draft | None, said: dict[str, str]) -> None:
        has_own = element.name or element.is_sized
        armed = any(element.records.values())
        follows = not has_own and ("element" in said or not said["unit"])
        if follows and unit and unit.elements and armed:
            for name, records in element.records.items():  # one more weapon of the element above
                unit.elements[-1].records.setdefault(name, []).extend(records)
            unit.elements[-1].arms += element.arms
        elif unit is None:
            element.name = element.name or said["unit"]
            alone = self.muster.add_alone(element)
            self.unit = alone if said["unit"] else None
        elif has_own or "element" not in said or armed:
            if unit.elements and not self.muster.exact:
                _doubt_its_settings(element, unit)
            self.muster.add(unit, element)
        else:  # a row that only heads a unit
            stated = {name: value for name, value in element.fields.items() if value is not None}
            self.muster.give(unit, stated, element.line)
            unit.unread += element.unread

    def _unit(self, line: int, said: dict[str, str]) -> Draft | None:
        """The unit that a row belongs to, or None if the row is a unit in itself."""
        name = said["unit"]
        if not self.muster.exact and name.casefold() in DITTO:
            name = ""
        if self.lexicon.vocabulary.solitary and "element" not in said:
            return None
        if not name:
            return self.unit
        key = f"{said.get('key', '')} {name.casefold()}"
        if key not in self.known:
            self.known[key] = unit = Part(line, name)
            self.muster.units.append(unit)
        elif self.known[key] is not self.unit:
            self.muster.assume(line, f"This is the same {name} as on line {self.known[key].line}")
        self.unit = self.known[key]
        return self.unit


def _is_a_key(row: list[str]) -> bool:
    return is_a_key(row[0]) and not any(row[1:])


def _doubt_its_settings(element: Part, unit: Draft) -> None:
    """A unit's first row speaks for it all, but a later one may speak only for itself."""
    if any(element.fields.get(name) and not unit.fields.get(name) for name in _OF_A_UNIT):
        element.doubts.append(f"what only this row says is given to all of {unit.name}")
