"""A text as lines and sentences, each with its kind and its parts."""

from collections.abc import Callable, Iterator
from itertools import groupby, takewhile

from fusilier.rosters.remarks import Entry
from fusilier.rosters.typed.ancients.commands import is_a_command
from fusilier.rosters.typed.ancients.numbers import mark_trailing_counts
from fusilier.rosters.typed.ancients.ratings import only_sets_fields
from fusilier.rosters.typed.ancients.runs import entries_of
from fusilier.rosters.typed.ancients.shares import shares_of
from fusilier.rosters.typed.ancients.titles import Titles
from fusilier.rosters.typed.ancients.troops import read_troops
from fusilier.rosters.typed.captions import mark_captions
from fusilier.rosters.typed.conventions import (
    close_up,
    mark_companies,
    mark_costs,
    mark_headings,
    mark_numbered_headings,
    mark_openers,
    mark_players,
    mark_tallies,
)
from fusilier.rosters.typed.glossary import NOUNS, Glossary, Sense
from fusilier.rosters.typed.introductions import is_introduction, speaks_of
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.nesting import Nesting
from fusilier.rosters.typed.parties import opens_with_a_party, party_of
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.phrases import Phrases, words
from fusilier.rosters.typed.rows import Rows
from fusilier.rosters.typed.sentences import Listing, is_grammar, listing_in, opposes
from fusilier.rosters.typed.shapes import is_prose, lead_in, plain_kind
from fusilier.rosters.typed.side_ratings import side_fields
from fusilier.rosters.typed.tables.writing import Written
from fusilier.rosters.typed.tokens import Token, gives, has, names_a_model
from fusilier.rosters.typed.topics import heading_in
from fusilier.vocabulary import Size
from fusilier.words import capitalised

MOST_RATINGS = 12  # lines, under one entry


class Lines:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._paragraph: list[Line] = []  # its sentences so far
        self._entry: list[Line] = []  # the last line of things, and those that rate it
        self._titles = Titles()  # of the last header

    def read(self, text: str, report: Callable[[float], None]) -> Iterator[Line]:
        found = list(Rows(self._glossary, text).scan(lambda share: report(share / 2)))
        if not self._glossary.vocabulary.columns:
            mark_costs(found)
            mark_companies(found)
            if not self._glossary.vocabulary.counts_figures:
                mark_tallies(found)
        else:
            mark_trailing_counts(found)
        close_up(found)
        mark_numbered_headings(found)
        if not self._glossary.vocabulary.solitary:
            mark_headings(found)
            mark_players(found)
        mark_openers(found)
        mark_captions(found)
        above = None
        for number, paragraph in groupby(found, key=lambda line: line.number):
            report(0.5 + number / found[-1].number / 2)
            listed, self._paragraph = None, []
            for line in paragraph:
                self._classify(line, above, listed)
                if listed and _goes_on(listed, line):
                    listed.parts[0].parts += line.parts[0].parts
                    listed.tokens += line.tokens
                    listed.entries += line.entries
                    continue
                listed = line if line.listing else listed
                self._paragraph.append(line)
                self._note_entry(line)
                if above:
                    above.indents = line.depth > above.depth
                above = line
                yield line

    def _note_entry(self, line: Line) -> None:
        if line.kind is Kind.FIELDS and len(self._entry) < MOST_RATINGS:
            self._entry.append(line)
        else:
            self._entry = [line] if line.parts else []

    def _classify(self, line: Line, above: Line | None, listed: Line | None) -> None:
        """`listed` is an earlier sentence of the same paragraph that lists things."""
        tokens = line.tokens
        if line.order in ("side", "unit") and self._paragraph and not listing_in(tokens):
            line.order = ""  # of a paragraph's later sentences, it is said only of the lists
        if line.order == "note":
            line.kind = Kind.NOTE
        elif line.kind is Kind.THINGS and not line.order:
            line.kind = plain_kind(line, above, self._glossary.vocabulary.solitary)
        if line.kind is Kind.COLUMNS:
            self._titles = Titles(line.text)
        line.camp = next((t.meaning.camp for t in tokens[:3] if t.sense is Sense.CAMP), "")
        if line.kind is Kind.PROSE and heading_in(line.as_typed):
            return
        if line.order == "title" or (line.order == "side" and not _is_an_entry(line)):
            line.kind = Kind.SIDE if line.order == "side" else Kind.TITLE
        if line.kind in (Kind.THINGS, Kind.PROSE) and is_introduction(line):
            line.kind, line.introduces = Kind.THINGS, True
        elif line.kind in (Kind.THINGS, Kind.PROSE) and _is_running_text(line, self._glossary):
            found = listing_in(tokens)
            told = line.order or (line.kind is Kind.THINGS and opens_with_a_party(tokens))
            if found and (found.is_sure or found.count > 1 or told or (listed and found.adds)):
                line.kind, line.listing = Kind.THINGS, found
        if line.kind is not Kind.THINGS:
            return
        line.leads_in = bool(line.listing) or lead_in(tokens) is not None
        if line.listing:
            line.parts = self._listed(line, line.listing)
        elif line.introduces:
            name, line.camp = speaks_of([*self._paragraph, line])
            line.parts = [Part(line.number, name, size=Size.ANY, tokens=line.tokens)]
            line.parts[0].mark("note")
            _set_fields(line.parts[0], line.tokens)
            line.parts[0].fields |= side_fields(line.tokens, self._glossary.lexicon)
        else:
            line.parts = self.parts(line.number, line.row, tokens, heads=line.opens)
        if _only_names_its_side(line):
            line.parts = line.parts[0].parts
        line.entries = sorted(_entries(line.parts, line.written), key=lambda entry: entry.start)
        if not line.parts:
            line.kind = Kind.PROSE
        elif self._glossary.vocabulary.solitary:
            line.kind = Kind.FIELDS if only_sets_fields(line, self._entry) else Kind.THINGS
        elif _is_a_gun(line, above):
            gun = line.parts[0]
            gun.name, gun.kit = line.tokens[0].text, self._glossary.entry("Anti-tank gun")
        elif not any(part.name or part.is_sized or part.parts for part in line.parts):
            line.kind = Kind.FIELDS

    def _listed(self, line: Line, listing: Listing) -> list[Part]:
        """A sentence's things, within its subject."""
        subject, kept = listing.subject, {*listing.subject, *listing.things}
        for token in line.tokens:
            token.taken = "joint" if token in kept else "note"
        line.camp = next((t.meaning.camp for t in subject if t.sense is Sense.CAMP), "")
        at = listing.things[0].start
        line.party = party_of(line.tokens, at)
        if not (subject or line.party):
            line.camp = next((each.camp for each in reversed(self._paragraph) if each.camp), "")
        led = [Token(Sense.LEAD_IN, at, at, ""), *listing.things]
        if has(subject, Sense.BODY):
            each = [token for token in line.tokens[:1] if token.sense is Sense.EACH]
            return self.parts(line.number, line.row, [*each, *subject, *led])
        if self._glossary.vocabulary.solitary:
            parts = [Part(line.number, parts=self.parts(line.number, line.row, listing.things))]
        else:
            parts = self.parts(line.number, line.row, led)
        if parts and parts[0].parts and not subject and has(line.tokens[:1], Sense.EACH):
            parts[0].parts[0].each = True
            return parts[0].parts  # of the bodies on the line above
        if parts and (parts[0].parts or not parts[0].kit):
            parts[0].name, parts[0].tokens = (
                capitalised(words(line.row, subject)) or "Force",
                subject,
            )
            parts[0].mark("name")
            _set_fields(parts[0], [token for token in line.tokens if token.start < at])
        return parts

    def parts(
        self,
        number: int,
        text: str,
        tokens: list[Token],
        first: Part | None = None,
        heads: bool = False,
    ) -> list[Part]:
        if not self._glossary.vocabulary.solitary:
            return Nesting(self._glossary, number, first).read(text, tokens, heads)
        if first or not tokens:
            return read_troops(self._glossary, number, text, tokens, first)
        in_command, tokens = self._titles.take_command(tokens, text)
        label, entries = entries_of(tokens)
        shares = (
            each for entry in entries or [tokens] for each in shares_of(entry, self._glossary)
        )
        units = [
            unit
            for each in shares
            for unit in read_troops(self._glossary, number, text, each, titled=self._titles.fields)
        ]
        for unit in units if in_command else ():
            unit.fields["command"] = in_command
        if not label:
            return units
        command = Phrases(self._glossary).read(text, label, number)
        command.parts = units
        return [command]


def _is_an_entry(line: Line) -> bool:
    """A side may start with its "Company Commander" or its "Tiger", and have no name."""
    known = all(token.sense in NOUNS for token in line.tokens)
    last = line.tokens[-1:]
    return line.names_troops or (
        known and (has(last, Sense.COMMANDER, Sense.HQ) or names_a_model(last))
    )


def _is_a_gun(line: Line, above: Line | None) -> bool:
    """A row of a game's table of guns is one, unless it is set under what mounts it."""
    under = above is not None and (line.depth > above.depth or line.number == above.number)
    return gives(line.tokens[0], "weapon") and not (line.parts[0].name or under)


def _set_fields(part: Part, tokens: list[Token]) -> None:
    """The "from turn 6" of a sentence that leads to some troops is said of them."""
    for token in (token for token in tokens if token.sense is Sense.FIELD):
        if part.fields.setdefault(*token.value) == token.value[1]:
            token.taken = "field"


def _only_names_its_side(line: Line) -> bool:
    """Whether it is as "Attacker: 3rd Regiment - 6 platoons" is, one body after a side's name."""
    if len(line.parts) != 1 or len(line.parts[0].parts) != 1 or line.parts[0].fields:
        return False
    label, body = line.parts[0], line.parts[0].parts[0]
    camp = all(token.sense is Sense.CAMP for token in label.tokens)
    return camp and bool(label.tokens) and (body.size or 0) >= Size.BATTALION and not body.is_sized


def _entries(parts: list[Part], written: Written | None, carried: bool = False) -> Iterator[Entry]:
    for part in parts:
        if part.tokens:
            start, end = part.tokens[0].start, max(part.tokens[0].end, part.tokens[-1].end)
            strange = "" if part.is_known else part.strange
            name, kind = part.name or part.text, part.kit.name if part.kit else ""
            men = part.figures is not None or not (part.parts or part.is_vehicle)
            part.column = written.start_of(start) if written else start
            count = part.among or part.count  # which a click goes on from
            yield Entry(start, end, name, strange, count, part.figures, kind, men, carried)
        kit = [each for each in (*part.arms, part.transport) if isinstance(each, Part)]
        yield from _entries(part.parts, written)
        yield from _entries(kit, written, carried=True)


def _is_running_text(line: Line, glossary: Glossary) -> bool:
    """Whether it is a sentence, and no entry with a remark after it."""
    if not _reads_as_a_sentence(line):
        return False
    ancient, tokens = glossary.vocabulary.solitary, line.tokens
    return not (ancient and (_opens_with_a_command(tokens) or _lists_entries(tokens)))


def _reads_as_a_sentence(line: Line) -> bool:
    tokens = line.tokens
    if line.kind is Kind.PROSE or is_prose(tokens) or opposes(tokens):
        return True
    if (lead := lead_in(tokens)) is not None:
        return Sense.OPEN not in (t.sense for t in tokens[:lead][-2:]) and lead < len(tokens) - 2
    if opens_with_a_party(tokens):
        return True
    spelt_out = tokens[-1].sense is Sense.STOP and tokens[0].text.isalpha() and line.depth == 0
    return spelt_out and any(map(is_grammar, tokens[:4])) and tokens[1].sense is not Sense.COLON


def _lists_entries(tokens: list[Token]) -> bool:
    return bool(entries_of(tokens)[1]) and not has(tokens, Sense.VERB, Sense.LEAD_IN)


def _opens_with_a_command(tokens: list[Token]) -> bool:
    """As "Vanward under Lord Hay: 2 x Bill" does."""
    name = list(takewhile(lambda token: token.sense is not Sense.ASIDE, tokens))
    labelled = 0 < len(name) < 3 and has(tokens[len(name) :], Sense.COLON)
    return labelled and any(is_a_command(Part(0, token.text)) for token in name)


def _goes_on(listed: Line, line: Line) -> bool:
    """Whether a sentence adds to the force of an earlier one."""
    if not (line.listing and line.parts and listed.parts) or line.parts[1:] or listed.parts[0].size:
        return False
    unnamed = not line.listing.subject and line.party in ("", listed.party)
    return not line.parts[0].size and (unnamed or (line.camp == listed.camp != ""))
