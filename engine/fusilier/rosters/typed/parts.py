"""One thing that a list names, while the reader works out what it belongs to."""

import re
from collections.abc import Mapping
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace

from fusilier.kit import FIGHTING_VEHICLES
from fusilier.rosters.remarks import Taken
from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.tokens import Token, gives, has, names_a_model
from fusilier.vocabulary import Draft, Size
from fusilier.words import singular

DEEPEST = 12  # parts within parts, or headings under headings
_IN_ITS_NAME = "in its name"  # marks the remark on a field that only a name sets
SAY_WHAT = {"type", "weapon"}  # the fields that tell what an ancient unit is
COMPANY = "company|companies|coys?"
BATTERY = "battery|bty"
RESERVES = "^(?:reinforcement|reserve)s?$"
OF_TANKS = "sqn|squadron|troop"
REGIMENT = "regiment|re?gt|reg"
STANDARD = "standard"  # what a body is like, if the list gives a pattern for all
FIRST = "the first"
STANDS = "(?:unit|stand|base|element)s?"
_LETTERED = re.compile(
    r"(?i)(?:[a-z]|\d+\w{0,2}\.?|no\.? ?\d+|first|second|third) \w+$|co(?:mpan)?y [a-z]$"
)
_ORDINAL = re.compile(r"(?i)(?:\d/)?\d+(?:st|nd|rd|th)$|[ivx]+\.?/")


@dataclass(eq=False)
class Part(Draft):
    """A draft with what only the grammar needs."""

    parts: list["Part"] = field(default_factory=list)  # those that it holds
    link: Sense | None = None  # the mark or word before it; None at the start of a line
    tokens: list[Token] = field(default_factory=list)
    bare_count: Token | None = None  # its count, if that has no "x" and so may be a designation
    number: int | None = None  # one that is not yet a count or a strength
    times: int = 1  # the bodies that each have it
    among: int | None = None  # the count of its phrase, if only some of those are this part
    in_each: int | None = None  # the 4 of "2 x 4 Somuas"
    strengths: tuple[int, ...] = ()  # of each copy, where they differ
    shares: list[tuple[int, dict[str, object]]] = field(default_factory=list)  # "2 hidden"
    vehicles: int | None = None  # the count of its transport, before that was shared out
    is_hq: bool = False
    has_calibre: bool = False  # the list gives it
    is_any_gun: bool = False  # nothing but a calibre or "gun" says what it is
    adds_figures: bool = False  # its figures are being listed one by one
    lists_figures: bool = False  # its figures were stated, and those that follow are among them
    accompanied: bool = False  # what it holds comes after "with"
    has_parent: bool = False  # its name says what larger body it is from
    like: str | None = None  # it repeats the body of this name, or with none the last one
    lacks: list["Part"] = field(default_factory=list)  # of that body
    calls: "Part | None" = None  # the guns that it observes for
    implied: frozenset[str] = frozenset()  # the fields that only its name or its place gives
    each: bool = False
    in_all: bool = False
    adds: bool = False  # what it lists is "also" had
    ends_a_run: bool = False  # a bare "each" gives its parts to the bodies above it too
    is_spent: bool = False  # it was said of other parts, which now have all that it lists
    aside: bool = False  # it is about something else, as "led by a major" is
    from_template: bool = False  # the list does not say what it holds
    is_a_share: bool = False  # its fields are not those of the others of its kind
    is_trait: bool = False  # it only describes, as "(full strength)" does
    is_heading: bool = False  # other lines stand under it
    is_stressed: bool = False  # its line ends in a colon, or the like
    depth: int = 0  # that of its line, if it starts one
    after_pause: bool = False  # a semicolon stands before it
    in_brackets: bool = False
    runs_on: bool = False  # a comma and another model follow it
    after_gap: bool = False  # a blank line stands above it
    only_units: bool = False  # it is a heading, and nothing under it is its element
    count_is_tagged: bool = False
    figures_are_tagged: bool = False
    order: str = ""  # "unit" or "element", if the player has said which it is

    @property
    def is_thing(self) -> bool:
        """Whether it could be an element, and is not just said of one."""
        return not self.aside and (self.is_known or bool(self.name and self.count is not None))

    @property
    def is_figures(self) -> bool:
        """Whether it is "8 figs" and no more."""
        return self.figures is not None and not self.name

    @property
    def is_setting(self) -> bool:
        """Whether it is "from turn 3" or the like, and no more."""
        return bool(self.fields) and not (self.name or self.is_sized or self.parts or self.number)

    @property
    def ends_in_a_count(self) -> bool:
        """As "Bren x2" does."""
        return has(self.tokens[1:][-1:], Sense.COUNT)

    @property
    def is_counted(self) -> bool:
        """Whether it has a count or a strength, or something in it has."""
        return self.is_sized or any(part.is_counted for part in self.parts)

    @property
    def has_rank(self) -> bool:
        """Whether it names an officer, or an ancient army's general."""
        return self.is_leader or bool(self.fields.get("general"))

    @property
    def is_armour(self) -> bool:
        """Whether it is a vehicle that fights, and does not only carry."""
        return self.kit is not None and self.kit.kind in FIGHTING_VEHICLES

    @property
    def holds_only_transport(self) -> bool:
        return all(each.kit and each.kit.carries for each in self.parts)

    @property
    def is_heavy(self) -> bool:
        """Whether it is armour or a towed gun."""
        return self.is_armour or (self.kit is not None and self.kit.is_towed)

    @property
    def is_body(self) -> bool:
        return self.size is not None or self.is_hq

    @property
    def is_designated(self) -> bool:
        """Whether it starts as "2nd Battalion" or "II/916" does."""
        return bool(self.tokens) and bool(_ORDINAL.match(self.tokens[0].text))

    @property
    def goes_by_its_title(self) -> bool:
        """As "1st Suffolks" does, which is one battalion of that regiment."""
        return self.size is Size.REGIMENT and not self.named(f"{REGIMENT}|RH?A")

    @property
    def extent(self) -> int:
        """How many parts it is, with all that are within it."""
        return 1 + sum(each.extent for each in self.parts)

    @property
    def is_lettered(self) -> bool:
        """Whether it is named as "B Company", "No. 1 Troop" and "2nd Platoon" are."""
        return bool(_LETTERED.match(self.name))

    def take_count_as_name(self) -> None:
        """The 5 of "5 Seaforths" is the battalion's number."""
        assert self.bare_count
        self.name, self.count = f"{self.bare_count.text} {self.name}", None
        self.bare_count.taken = "name"

    def name_as_one(self) -> None:
        """If one is all that is left of several."""
        thing = self.is_vehicle or self.size or (self.kit and self.kit.is_weapon)
        if self.count == 1 and self.plural and thing:
            self.name, self.plural = singular(self.name), False

    def shelter_in(self, works: "Part", glossary: Glossary) -> None:
        """Be dug in, if they are defences and the game has such a thing."""
        if works.is_defences and (dug_in := glossary.says("dug in")):
            self.assume(f"dug in, for “{works.name}”", **dict([dug_in]))

    def is_smaller_than(self, other: "Part") -> bool:
        """By the size of body that each names. A team is smaller than a section."""
        if self.size is other.size is Size.SECTION:
            team, section = self.named("teams?|groups?"), other.named("sections?|squads?")
            return bool(team and section and not other.kit)
        return (self.size or 0) < (other.size or 0)

    @property
    def is_vague(self) -> bool:
        """Whether it names no more than an arm, as "Artillery" does."""
        if self.is_sized or self.is_body or self.is_leader:
            return False
        if self.kit:
            exact = names_a_model(self.tokens) or has(self.tokens, Sense.CALIBRE)
            exact = exact or any(gives(token, "weapon") for token in self.tokens[:1])  # "76mm"
            return self.kit.general and not exact
        return True

    @property
    def can_hold(self) -> bool:
        """Whether other things may be its parts."""
        titled = self.is_heading and not (self.kit or self.on_foot or self.role)
        named = self.is_body or self.is_vague or self.is_leader or self.is_defences
        return named or titled or not self.is_known

    @property
    def is_defences(self) -> bool:
        return self.kit is not None and self.kit.kind == "defences"

    @property
    def is_small(self) -> bool:
        """Whether it could be one element, as a company could and a battalion could not."""
        return Size.ANY < (self.size or 0) <= Size.COMPANY or bool(self.role)

    @property
    def is_branch(self) -> bool:
        """Whether it is an arm's name, such as "Tanks", where "Tank" would be one vehicle."""
        return self.is_vague and (
            self.plural or bool(self.named("artillery|arty|armou?r|transport$|^gun line$"))
        )

    @property
    def is_men(self) -> bool:
        """Whether it is on foot by name, and few enough to be an element."""
        return (self.on_foot or self.is_hq) and (self.size or 0) <= Size.COMPANY and not self.kit

    def duplicate(self) -> "Part":
        """One that shares no notes, and has no words of its own in the text."""
        return deepcopy(replace(self, tokens=[], bare_count=None), {id(self.kit): self.kit})

    def twin(self) -> "Part":
        """A copy that shares nothing which a later step changes, and repeats no remark."""
        twin = copy(self)
        twin.fields, twin.records, twin.elements = dict(self.fields), {}, []
        twin.unread, twin.assumed, twin.doubts = [], [], []
        twin.parts = [each.twin() for each in self.parts]
        twin.arms = [each.twin() if isinstance(each, Part) else copy(each) for each in self.arms]
        if isinstance(self.transport, Part):
            twin.transport = self.transport.twin()
        return twin

    def hear(self, line: int, fields: Mapping[str, object]) -> None:
        """Take what another line says of it. Its own word outranks that."""
        self.fields = {**fields, **self.fields}
        self.assume(f"line {line} is taken to be said of it")

    def assume_from_name(self, word: str, **fields: object) -> None:
        self.assume(f"“{word}”, {_IN_ITS_NAME}, is taken to apply", **fields)

    def mark(self, taken: Taken) -> None:
        for token in self.tokens:
            token.taken = taken

    def mark_strange(self) -> None:
        """All of it but the fields that it sets."""
        for token in self.tokens:
            token.taken = "field" if token.taken == "field" else "strange"

    def take_notes(self, other: Draft) -> None:
        """Become the owner of all that was said of another part."""
        for name, value in other.fields.items():
            if name in self.implied:  # "Militia Battalion (regular)"
                self.fields[name], self.implied = value, self.implied - {name}
                self.assumed = [each for each in self.assumed if _IN_ITS_NAME not in each]
            elif self.fields.setdefault(name, value) != value:
                self.unread.append(other.text if isinstance(other, Part) else other.name)
        if isinstance(other, Part):
            self.like = self.like if other.like is None else other.like
            self.lacks, other.lacks = [*self.lacks, *other.lacks], []
            self.shares, other.shares = [*self.shares, *other.shares], []
        self.unread += other.unread
        self.assumed += other.assumed
        self.doubts += other.doubts
