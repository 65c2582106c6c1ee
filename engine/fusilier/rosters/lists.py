"""A typed list: which line is its title, which lines head a unit, and which are elements."""

import re
from dataclasses import dataclass
from itertools import pairwise

from fusilier.errors import Refused
from fusilier.rosters.assembly import TOTAL, Muster
from fusilier.rosters.phrases import FORMATION, Phrases, is_sized
from fusilier.vocabulary import Draft

LONGEST_LINE = 500
LONGEST_LIST = 200_000  # characters

_MARKER = re.compile(
    r"(?P<hashes>#{1,6}) +|(?P<bullet>[•·●○◦▪■‣►→>\uf0b7\uf0a7]\s*|[-–—*+o]\s+|[-–—*](?=\w))"
    rf"|(?P<number>(?:\d{{1,3}}[.)]|[a-z]\)|\(\d{{1,2}}\))\s+(?!(?:{FORMATION})\b))",
    re.IGNORECASE,
)


@dataclass
class Line:
    number: int
    text: str
    depth: int
    after_gap: bool
    stressed: bool  # bold, or ending in a colon
    draft: Draft


def read_list(text: str, muster: Muster) -> None:
    if len(text) > LONGEST_LIST:
        raise Refused(
            f"It has no header, and a typed list has at most {LONGEST_LIST:,} characters."
        )
    _List(text, muster).read()


class _List:
    def __init__(self, text: str, muster: Muster) -> None:
        self.muster, self.vocabulary = muster, muster.lexicon.vocabulary
        self.phrases = Phrases(muster.lexicon)
        self.lines = self._lines(text)
        self.spaced = all(line.after_gap for line in self.lines)  # so gaps mean nothing
        self.head: Line | None = None
        self.unit: Draft | None = None
        self.indented = False  # the present unit's elements stand deeper than its heading
        self.group: Line | None = None  # a heading within the present unit

    def read(self) -> None:
        for place, line in enumerate(self.lines):
            after = self.lines[place + 1 : place + 3]
            if self.group and line.depth <= self.group.depth:
                self.group = None
            if re.match(TOTAL, line.text, re.I):
                self.muster.assume(line.number, f"“{line.text}” is a total, and is left out")
            elif self._only_notes(line):
                continue
            elif self.head and self.indented and line.depth > self.head.depth:
                self._within(line, after)
            elif self._is_title(line, after, first=place == 0):
                self._title(line, first=place == 0)
            elif self._is_heading(line, after):
                self._open(line, indented=after[0].depth > line.depth)
            elif self._continues(line):
                self._add(line)
            else:
                self._alone(line)

    def _lines(self, text: str) -> list[Line]:
        lines, gap = [], True
        for number, raw in enumerate(text.split("\n"), 1):
            if not re.search(r"[^-=_*~#\s\u200b\ufeff]", raw):  # empty, or a rule
                gap = gap or not raw.strip()
                continue
            if len(raw.strip()) > LONGEST_LINE:
                self.muster.query(number, f"It is longer than {LONGEST_LINE} characters")
                continue
            body = re.sub(r"[\u200b\ufeff]", "", raw).strip()
            depth = 3 * len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
            if marker := _MARKER.match(body):
                body = body[marker.end() :]
                depth += 2 if marker["bullet"] else 1
                depth = len(marker["hashes"]) - 7 if marker["hashes"] else depth
            stressed = body.endswith((":", "**"))
            body = re.sub(r"[^\S\t]+", " ", re.sub(r"\*\*|__", "", body)).rstrip(": ")
            draft = self.phrases.read(body, number)
            levels = {self.muster.lexicon.fields[name].level for name in draft.fields}
            if levels == {"side"} and not (draft.name or draft.unread or draft.count):
                self.muster.side |= draft.fields
                continue
            lines.append(Line(number, body, depth, gap, stressed, draft))
            gap = False
        return lines

    def _only_notes(self, line: Line) -> bool:
        """Apply a line such as "Arrives turn 3" to what it stands under."""
        draft = Draft(line.number)
        self.phrases.annotate(draft, line.text)
        if draft.unread or is_sized(draft) or not draft.fields or self._is_element(line):
            return False
        if line.draft.name and (line.after_gap or line.stressed or not self.unit):
            return False  # a heading that is only "Infantry"
        if self.unit and not self.vocabulary.solitary:
            self.muster.give(self.unit, draft.fields, line.number)
        elif self.muster.units and self.vocabulary.solitary:
            self.muster.give(self.muster.units[-1], draft.fields, line.number)
        else:
            return False
        return True

    def _is_element(self, line: Line) -> bool:
        draft = line.draft
        if draft.named(self.vocabulary.headings) and "strength" not in draft.fields:
            return bool(draft.count and draft.unread)  # "Tank Squadron: 3 Shermans"
        words = Draft(line.number, " ".join((draft.name, *draft.unread)))
        return is_sized(draft) or bool(words.named(self.vocabulary.things))

    def _is_title(self, line: Line, after: list[Line], first: bool) -> bool:
        """Whether it stands over units, not over elements."""
        if not after or "strength" in line.draft.fields or (first and line.draft.count):
            return False
        below = after[0]
        heads = self._is_heading(below, after[1:])
        if below.depth <= line.depth:
            apart = below.after_gap and not self.spaced
            over_units = heads or not self._is_element(below)
            over_units |= apart and not line.draft.named(self.vocabulary.headings)
            return first and not self._is_element(line) and over_units
        if not heads or after[1].depth < below.depth:
            return False
        unit_below = bool(below.draft.named(self.vocabulary.headings))
        return unit_below or (first and not line.draft.named(self.vocabulary.headings))

    def _is_heading(self, line: Line, after: list[Line]) -> bool:
        if not after or after[0].depth < line.depth:
            return False
        if after[0].depth > line.depth:
            return not (self.vocabulary.solitary and "strength" in line.draft.fields)
        draft, opens = line.draft, line.after_gap and not self.spaced
        if not self._is_element(after[0]) and after[0].draft.name:
            return False
        if draft.named(self.vocabulary.headings) and not self._is_element(line):
            return True
        if is_sized(draft):
            return False
        if self._is_element(line):
            return line.stressed or (opens and bool(draft.named(FORMATION)))
        short = len(draft.name.split()) <= 4 and draft.name[:1].isupper()
        return line.stressed or opens or short or bool(draft.fields)

    def _continues(self, line: Line) -> bool:
        if not self.unit or not self.head or self.indented or line.depth < self.head.depth:
            return False
        return self.spaced or not line.after_gap or not self.unit.elements

    def _title(self, line: Line, first: bool) -> None:
        self.head = self.unit = None
        if first:
            fields, side = line.draft.fields, self.muster.lexicon.game.side.model_fields
            own = bool(fields) and fields.keys() <= side.keys() and not line.draft.unread
            self.muster.title(line.draft.name if own else line.text)
            self.muster.side |= fields if own else {}
        else:
            self.muster.assume(line.number, f"“{line.text}” is a heading over several units")

    def _open(self, line: Line, indented: bool) -> None:
        if self.vocabulary.solitary:
            self._title(line, first=line is self.lines[0])
            return
        self.head, self.indented = line, indented
        self.unit = self.phrases.read(line.text, line.number, heading=True)
        plain = not (indented or line.after_gap or self.unit.fields)
        if plain and not self.unit.named(self.vocabulary.headings):
            self.unit.assume("this line starts a new unit")
        self.muster.units.append(self.unit)

    def _within(self, line: Line, after: list[Line]) -> None:
        if after and after[0].depth > line.depth and not is_sized(line.draft) and self.unit:
            self.group = line
            said = f"What is under “{line.text}” is part of {self.unit.name}"
            self.muster.assume(line.number, said)
            self.muster.give(self.unit, line.draft.fields, line.number)
        else:
            self._add(line)

    def _add(self, line: Line) -> None:
        assert self.unit
        label, elements = self._items(line)
        if label:
            self.muster.assume(line.number, f"What follows “{label}” is part of {self.unit.name}")
        for element in elements:
            element.name = element.name or (self.group.draft.name if self.group else "")
            self.muster.add(self.unit, element)

    def _alone(self, line: Line) -> None:
        """A line under no heading is a whole unit."""
        self.head = self.unit = None
        label, elements = self._items(line, labelled=not self.vocabulary.solitary)
        if label:
            unit = self.phrases.read(label, line.number, heading=True)
            self.muster.units.append(unit)
            for element in elements:
                self.muster.add(unit, element)
        else:
            for element in elements:
                self.muster.add_alone(element)

    def _items(self, line: Line, labelled: bool = False) -> tuple[str, list[Draft]]:
        """The elements of a line such as "A Troop: 3 Shermans, 1 Firefly", and its label."""
        label, colon, rest = line.text.partition(": ")
        bracketed = label.count("(") > label.count(")")
        if not colon or bracketed or is_sized(self.phrases.read(label, line.number, heading=True)):
            label, rest = "", line.text
        # Outside brackets, a comma starts an item wherever a name and a number follow it.
        cuts = re.finditer(r"(?i)(?:[,;]| and| [+&]) (?![^()]*\))", rest)
        edges = [(0, 0), *(cut.span() for cut in cuts), (len(rest), 0)]
        parts: list[tuple[int, int]] = []
        for (cut, start), (end, _) in pairwise(edges):
            draft = self.phrases.read(rest[start:end], line.number)
            whole = bool(draft.name) and is_sized(draft)
            if whole and parts and rest[cut] == " ":  # "A Coy (8 figs) + 1 PIAT" is one element
                before = self.phrases.read(rest[slice(*parts[-1])], line.number)
                whole = "strength" in draft.fields or "strength" not in before.fields
            if whole and (parts or start == 0):
                parts.append((start, end))
            elif parts:
                parts[-1] = (parts[-1][0], end)
        if len(parts) > 1 or (parts and label and labelled):
            return label, [self.phrases.read(rest[a:b], line.number) for a, b in parts]
        return "", [line.draft]
