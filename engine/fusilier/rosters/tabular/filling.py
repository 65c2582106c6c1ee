"""The cells of one row, as an element's fields."""

import re

from fusilier.errors import Refused
from fusilier.model.frozen import LONGEST_NAME
from fusilier.rosters.assembly import Muster
from fusilier.rosters.lexicon import Term
from fusilier.rosters.names import NOBODY
from fusilier.rosters.tabular.cells import Cells
from fusilier.rosters.tabular.extras import NOTHING, take_vehicle
from fusilier.rosters.tabular.header import Header
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.reader import LONGEST_LIST

FORMULA_STARTS = ("=", "+", "-", "@", "'")
_AT_ONCE = re.compile(r"(?i)(?:at |from )?(?:the )?start|on[- ]?(?:table|board)|deployed")
_SECTIONS = "section|squad"


class Filling:
    def __init__(self, header: Header, muster: Muster, cells: Cells) -> None:
        self.header, self.muster, self.lexicon, self.cells = header, muster, muster.lexicon, cells
        self.typed = 0  # characters of free text, which is slow to read

    def fill(self, part: Part, cells: list[str], said: dict[str, str]) -> bool:
        """Returns whether the row can be kept."""
        records: dict[str, dict[str, object]] = {}
        vehicles: list[Part] = []  # which wait for the row's count
        mixed: list[str] = []  # cells of weapons that hold vehicles too
        settings = ""  # that a cell of weapons ends in
        for term, column in self.header.terms.items():
            into = records.setdefault(term.within, {}) if term.within else part.fields
            cell = cells[column]
            if self._lists_weapons(term):
                cell, settings = self.cells.without_settings(cell)
            if not cell or (cell.casefold() in NOTHING and not self.muster.exact):
                if term.spec.optional and not term.within:
                    into[term.spec.name] = None  # the column is there, so a blank means none
            elif vehicle := self._vehicle(part, term, unescaped(cell)):
                vehicles.append(vehicle)
            elif self._is_no_weapon(term, cell):
                mixed.append(unescaped(cell))
            elif not self._value(part, term, unescaped(cell), into, "element" in said):
                return False
        if mixed and not records["weapons"]:
            del records["weapons"]  # or its tanks would be told that they have none
        part.records = {name: [record] if record else [] for name, record in records.items()}
        if records.get("weapons") and not self.muster.exact:
            part.arms += self.cells.weapons(part, records["weapons"])
        if (count := said.get("count", "")).casefold() not in NOTHING:
            if not (found := re.fullmatch(r"(?i)x? ?(\d{1,12})(?:[.,]0{1,2})? ?x?", count)):
                self.muster.query(part.line, f"The row is left out: “{count}” is not a count")
                return False
            part.count = int(found[1])
        for vehicle in vehicles:
            take_vehicle(part, vehicle)
        name = part.name
        for note in (*mixed, settings, said.get("kit", ""), said.get("notes", "")):
            self._annotate(part, note)
            if said["unit"] and part.name != name:  # a note is no name where a column gives one
                part.assume(f"“{note}” is taken as a note on it")
                part.name = name
        return True

    def _lists_weapons(self, term: Term) -> bool:
        """As a player typed them."""
        return (term.within, term.spec.name) == ("weapons", "name") and not self.muster.exact

    def _is_no_weapon(self, term: Term, cell: str) -> bool:
        """As "Panzerfaust + truck" is not, in a column of equipment."""
        if not self._lists_weapons(term):
            return False
        rated = sum(each.within == "weapons" for each in self.header.terms) > 1
        return not rated and self.cells.names_a_vehicle(cell)

    def _vehicle(self, part: Part, term: Term, text: str) -> Part | None:
        """One that is named in a column of them, where a yes or a table's row was expected."""
        if term.spec.name not in ("transport", "vehicle"):
            return None
        return self.cells.vehicle(part, text) if self.lexicon.value(term, text) is None else None

    def _value(
        self, part: Part, term: Term, text: str, into: dict[str, object], named: bool
    ) -> bool:
        """Read one cell. Returns whether its row can be kept."""
        spec = term.spec
        verbatim = self.muster.exact and spec.hint.rows_of
        if spec.name == "command" and NOBODY.fullmatch(text) and not self.muster.exact:
            return True
        if (value := text if verbatim else self.lexicon.value(term, text)) is not None:
            into[spec.name] = value
        elif spec.name == "strength":
            before = (len(part.unread), len(part.doubts))
            self._annotate(part, text)
            doubted = before != (len(part.unread), len(part.doubts)) or text[0] in "-=+"
            if doubted or not part.is_sized:
                self._refuse(part.line, term, text, "The row")
                return False
        elif spec.name == "player" and NOBODY.match(text):
            into["player"] = False
        elif spec.name == "player" and text.istitle():  # a name, where a yes was expected
            into["player"] = True
            into["command"] = into.get("command") or text[:LONGEST_NAME]
        elif spec.name == "weapon" and part.named(_SECTIONS) and not (part.kit or part.on_foot):
            self._annotate(part, text)  # a section with a PIAT is no PIAT team
        elif spec.kind == "choice" and not term.within and self.cells.names_a_thing(text):
            # A Type of "Sherman" is no choice, but it says what the element is.
            if not (named or part.name or self.lexicon.vocabulary.solitary):
                part.name = text
            self.cells.describe(part, text if part.name == text else f"{part.name} {text}")
            self.cells.take_weapon(part, text)
        elif spec.name == "arrives" and _AT_ONCE.fullmatch(text):
            into["arrives"] = None
        elif spec.name in ("arrives", "weapon") and self.cells.only_sets_fields(text):
            self._annotate(part, text)  # "off table", "turn 3 on a 4+", "pilum"
        elif not (spec.optional and text == "0"):
            self._refuse(part.line, term, text, "It")
        return True

    def _annotate(self, part: Part, text: str) -> None:
        self.typed += len(text)
        if self.typed > LONGEST_LIST:
            raise Refused(f"Its notes are past the limit of {LONGEST_LIST:,} characters.")
        if text:
            self.cells.annotate(part, text)

    def _refuse(self, line: int, term: Term, text: str, what: str) -> None:
        allowed = self.lexicon.allowed(term.spec)
        self.muster.query(line, f"{term.title} “{text}” is not {allowed}. {what} is left out")


def unescaped(cell: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell
