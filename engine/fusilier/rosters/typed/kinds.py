"""A line of a list, and the kinds that it may be of."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise, takewhile

from fusilier.rosters.remarks import Entry
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.sentences import Listing
from fusilier.rosters.typed.tables.writing import Written
from fusilier.rosters.typed.tokens import Token, has
from fusilier.vocabulary import Vocabulary

BULLET = 2  # how deep a bullet sets a line, where a space sets it 3
NUMBERED = 1


class Kind(StrEnum):
    """The last five are settled by the outline, for a line that names `THINGS`."""

    THINGS = "things"
    SIDE = "side"
    PLAYER = "player"
    FIELDS = "statistic"
    TOTAL = "total"
    OBJECTIVES = "objectives"
    LENGTH = "length"
    BRIEFING = "briefing"
    PROSE = "prose"
    NOTE = "note"  # the player has said that it is one
    COLUMNS = "columns"
    OPTION = "option"
    FOOTER = "footer"
    GREETING = "greeting"  # what opens or closes a letter
    TOO_LONG = "too long"
    TITLE = "title"
    HEADING = "heading"
    UNIT = "unit"
    ELEMENT = "element"
    WORKS = "works"


class Topic(StrEnum):
    """What a section of a write-up is about. Each has its headings in `catalogue/words.toml`."""

    OBJECTIVES = "objectives"
    LENGTH = "length"
    UMPIRE = "umpire"
    UNFIELDED = "unfielded"  # troops that are in no force, such as those still to paint
    SETTING = "setting"  # for everybody to read
    RULES = "rules"  # for everybody, or for one side
    ORDERS = "orders"  # for the side that it stands under


@dataclass(frozen=True, eq=False)
class Section:
    heading: "Line"
    topic: Topic
    said: str  # what follows the heading on its own line
    whose: Token | None = None  # the "British" of "British objectives"

    @property
    def stands_alone(self) -> bool:
        return not self.said


OF_THE_SCENARIO = (Kind.OBJECTIVES, Kind.LENGTH, Kind.BRIEFING)
TITLES = (Kind.TITLE, Kind.HEADING, Kind.SIDE, Kind.PLAYER)
# The kinds of line that add nothing to a force.
NOTES = (
    *OF_THE_SCENARIO,
    Kind.PROSE,
    Kind.NOTE,
    Kind.TOTAL,
    Kind.COLUMNS,
    Kind.OPTION,
    Kind.FOOTER,
    Kind.GREETING,
    Kind.TOO_LONG,
)


def excerpt(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}…"


@dataclass(eq=False)
class Line:
    """A line, or one sentence of it."""

    number: int
    text: str
    kind: Kind = Kind.THINGS
    tokens: list[Token] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    row: str = ""  # the whole line, which the tokens' places count in
    entries: list[Entry] = field(default_factory=list)
    depth: int = 0
    indents: bool = False  # the next line stands deeper
    opens: bool = False  # the next line is set under it, or is the HQ that a unit starts with
    is_a_caption: bool = False  # it heads a table, or some of its rows
    heads_nothing: bool = False  # it is a whole body, though nothing is listed in it
    gap: int = 0  # the blank lines above it
    after_gap: bool = False
    stressed: bool = False  # it is bold, or ends in a colon
    leads_in: bool = False  # it says "consists of"
    introduces: bool = False  # it is a sentence that only leads to the lines below
    listing: Listing | None = None  # what was picked out of it, if it is a sentence
    breaks: tuple[int, ...] = ()  # where in `row` each further row of a wrapped sentence starts
    is_talk: bool = False  # it is prose in a paragraph that stands apart from the entries
    camp: str = ""
    party: str = ""  # whose its troops are, if it is a sentence that says so
    section: Section | None = None  # of a write-up, if it lists no troops
    order: str = ""  # what a tag says that it is
    settings: dict[str, object] = field(default_factory=dict)  # what a tag says of all of it
    said_of: set[int] = field(default_factory=set)  # the lines that were given its fields
    said_of_its_side: dict[str, object] = field(default_factory=dict)  # if it opens one
    read_only_for: dict[str, object] = field(default_factory=dict)  # if it says more than that
    written: Written | None = None  # if `row` was written out from a table's
    unread_columns: list[str] = field(default_factory=list)  # if it is that table's header
    ok_at: int | None = None  # where the player has said that it is right as it is

    def become(self, kind: Kind) -> None:
        """Forget what was read from it, since it lists nothing after all."""
        self.kind, self.parts, self.entries = kind, [], []
        self.listing, self.introduces, self.leads_in = None, False, False
        for token in self.tokens:
            token.taken = "name"

    def spend_on(self, said_of: set[int], kind: Kind = Kind.FIELDS) -> None:
        """Leave nothing in it, once its fields are given to the entries of those lines."""
        self.become(kind)
        self.said_of, self.parts = said_of, [Part(self.number)]
        for token in self.tokens:
            token.taken = "field"

    def take_settings(self) -> None:
        """Those of its tag outrank its own words."""
        self.said_of_its_side |= self.settings if self.kind in (Kind.SIDE, Kind.TITLE) else {}
        for part in self.parts:
            part.fields |= self.settings
            part.implied -= self.settings.keys()

    def become_a_heading(self) -> None:
        """Make all of it one name."""
        self.parts = [Part(self.number, self.text, text=self.text, tokens=self.tokens)]
        self.parts[0].mark("name")

    def states_total(self, vocabulary: Vocabulary) -> bool:
        """Whether it gives the game's own total, such as VDT=15/8."""
        return vocabulary.total is not None and vocabulary.total[0] in self.text.upper()

    @property
    def excerpt(self) -> str:
        return excerpt(self.text)

    @property
    def as_typed(self) -> str:
        return self.row[self.tokens[0].start : self.tokens[-1].end]

    @property
    def is_a_heading(self) -> bool:
        """Whether it is a section's, and says nothing itself."""
        return bool(self.section and self.section.heading is self and self.section.stands_alone)

    @property
    def is_a_row(self) -> bool:
        """Whether it is one of a table's."""
        return self.written is not None and self.written.is_a_row

    @property
    def is_mended(self) -> bool:
        return bool(self.order) or has(self.tokens, Sense.TAG)

    @property
    def unbracketed(self) -> list[Token]:
        """Its tokens before any bracket."""
        return list(takewhile(lambda token: token.sense is not Sense.OPEN, self.tokens))

    @property
    def starts_with_a_count(self) -> bool:
        return self.tokens[0].taken == "count"

    @property
    def has_a_stop(self) -> bool:
        return has(self.tokens[-1:], Sense.STOP)

    @property
    def is_bulleted(self) -> bool:
        return self.depth > 0 and self.depth % 3 == BULLET

    @property
    def is_numbered(self) -> bool:
        return self.depth > 0 and self.depth % 3 == NUMBERED

    @property
    def names_troops(self) -> bool:
        """Whether it counts something that could be in a force."""
        counted = any(
            number.sense in AMOUNTS
            and noun.sense in (*NOUNS, Sense.CALIBRE)
            and (number.sense is not Sense.NUMBER or not noun.meaning.size or noun.meaning.plural)
            for number, noun in pairwise(self.tokens)
        )
        return counted or any(t.sense is Sense.FIGURES and t.value for t in self.tokens)
