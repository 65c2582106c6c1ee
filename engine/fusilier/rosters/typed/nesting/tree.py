"""A line's parts so far, for the rules that decide what the next phrase is to them."""

from collections import Counter
from collections.abc import Callable

from fusilier.rosters.typed.boundaries import DUG_IN
from fusilier.rosters.typed.glossary import NOUNS, PAUSES, Glossary, Sense
from fusilier.rosters.typed.nesting.belonging import (
    OPENS,
    belongs_to,
    falls_outside,
    is_only_a_count,
    true_link,
)
from fusilier.rosters.typed.nesting.describing import is_a_proper_name
from fusilier.rosters.typed.parts import DEEPEST, RESERVES, Part
from fusilier.rosters.typed.riding import carries_all
from fusilier.rosters.typed.tokens import Token, has
from fusilier.vocabulary import Size

BESIDE = (Sense.COMMA, Sense.DASH, Sense.OPEN)


class Tree:
    def __init__(self, glossary: Glossary, line: int, first: Part | None) -> None:
        self.glossary, self.counts_figures = glossary, glossary.vocabulary.counts_figures
        self.root = Part(line, parts=[first] if first else [], only_units=True)
        self.last = first
        self.within = [self.root, *self.root.parts]  # those that a comma goes on adding to
        self.sizes: Counter[Size | None] = Counter()  # of the bodies that the line names
        self.label_end = 0  # of the line's opening name
        self.has_closed = False  # a bracket stands just before the phrase in hand
        self.has_paused = False  # or a semicolon does
        self.after: Sense | None = None  # the link that follows the phrase in hand
        self.following: list[Token] = []  # the next phrase
        self.shares: list[tuple[Part, Part]] = []  # several, and some of them that differ
        self._before_the_share: tuple[list[Part], Part | None, int] | None = None
        self.tokens: list[Token] = []  # of the line
        self._onward: dict[str, object] = {}  # what is said of all the rest of it
        self._has_led_on = False  # by the last phrase, which is no link to the next
        self.parents: dict[Part, Part] = {}
        self._brackets: list[tuple[list[Part], Part | None]] = []
        self._dashes_part = False  # one has stood for a comma
        self._depths = dict.fromkeys(self.within, 0)

    @property
    def in_brackets(self) -> bool:
        return bool(self._brackets)

    @property
    def bracketed(self) -> Part | None:
        """What the open bracket is said of."""
        return self._brackets[-1][1] if self._brackets else None

    @property
    def is_in_a_share(self) -> bool:
        return self._before_the_share is not None

    def open_share(self, whole: Part, some: Part) -> None:
        """What follows is said of only some, as far as their bracket's end or the next comma."""
        within, last, _ = self._before_the_share or (self.within, self.last, 0)
        self._before_the_share = within, last, len(self._brackets)
        self.parents[some] = self.parents.get(whole, self.root)
        self._depths[some] = self._depths[whole]
        self.within = [some if each in (whole, *whole.parts) else each for each in within]
        self.shares.append((whole, some))
        self.last = some

    def close_share(self, link: Sense | None) -> None:
        if not self._before_the_share:
            return
        within, last, depth = self._before_the_share
        if depth == len(self._brackets) and link in ((Sense.CLOSE,) if depth else PAUSES):
            self.within, self.last, self._before_the_share = within, last, None

    def enter(self, link: Sense | None) -> Sense | None:
        """Go into brackets or out of them. What follows a bracket has no link of its own."""
        self.has_closed, self.has_paused = link is Sense.CLOSE, link is Sense.SEMICOLON
        self.close_share(link)
        if self._has_led_on:
            link, self._has_led_on = Sense.SEMICOLON, False
        if link is Sense.OPEN:
            self._brackets.append((self.within, self.last))
            self.within = [self.last or self.root]
        elif link is Sense.CLOSE:
            if self._brackets:
                self.within, before = self._brackets.pop()
                self.last = before or self.last
            return Sense.COMMA if self.last and _has_its_strength(self.last) else Sense.DASH
        elif link is Sense.SEMICOLON:
            label = self.within[:2][-1]
            several = label.count and not _lists_its_men(label)
            del self.within[1 if self._brackets or several else 2 :]
            link = Sense.COMMA
        elif link is Sense.LEAD_IN and self.last and self.last.people:
            link = Sense.WITH  # "6 men, two have a PIAT"
        elif link is Sense.LEAD_IN and not self.last:  # "They had..."
            self.add(Part(self.root.line, "Force", size=Size.ANY))
        return link if self.last else None

    def lead_on(self, fields: dict[str, object]) -> None:
        """Say something of all that follows."""
        self._onward, self._has_led_on = fields, True
        if self.within[1:] and not self.within[1].name:
            del self.within[1:]  # the "Elite:" that opened the line ends here

    def add(self, part: Part) -> None:
        last, within = self.last, self.within
        part.implied |= self._onward.keys() - part.fields.keys()  # so that its own bracket wins
        part.fields = self._onward | part.fields
        if last and part.count is None and is_only_a_count(last) and last in within[-1].parts[-1:]:
            within[-1].parts.pop()  # "3 - Shermans"
            part.count, part.link = last.number if last.count is None else last.count, last.link
            part.take_notes(last)
            last = None
        if last is self.bracketed and part.link is Sense.COMMA and part.role == "commander":
            part.link = Sense.OPEN  # "Humber (captured, CO)"
        if (
            last
            and part.link is Sense.OPEN
            and _lists_its_riders(self.parents.get(last), last, part)
        ):
            last = within[0] = self.parents[last]
        if last:
            link = true_link(last, part, last.link is None or self._is_introduced(last, part))
            link = Sense.COMMA if self._is_attached(last, part) else link
            self._dashes_part |= (part.link, link) == (Sense.DASH, Sense.COMMA)
            parted = self._dashes_part and link is Sense.DASH and _is_a_support_weapon(part)
            part.link = Sense.COMMA if parted else link
        if last and (last.link, part.link, part.role) == (Sense.INCLUDING, Sense.AND, "observer"):
            part.doubts.append("he is an element of his own, so take his figures from the others")
        part.after_pause, part.in_brackets = self.has_paused, self.in_brackets
        if last and carries_all(part) and not (last.link is None and last.is_body):
            parent = within[:2][-1]
        elif last and _is_included_too(last, part):
            parent, part.link = self.parents[last], Sense.INCLUDING
        elif last and belongs_to(last, part) and self._depths[last] < DEEPEST:
            parent = last
            second = last.link is Sense.COMMA and not (last.is_body or last.is_sized)
            second = second and not last.named("(?:transport|^guns)$")
            if second and part.link is Sense.DASH and part.count:
                part.doubts.append(f"“{part.text}” is taken to be said of “{last.text}” alone")
            armed = part.link is Sense.WITH and last.is_men and not last.is_body
            armed = armed or (part.link is Sense.OF and part.is_figures)
            if part.link in OPENS and last.can_hold and not armed and last is not within[-1]:
                within.append(last)
        else:
            while within[1:] and falls_outside(within[-1], part):
                within.pop()
            parent = within[-1]
            if _follows_the_last_of_each(parent, part):
                said = (
                    f"each of the {parent.copies} is given it: put it on a line of its own if not"
                )
                part.doubts.append(said)
        self.attach(part, parent)

    def _is_attached(self, bodies: Part, part: Part) -> bool:
        """The gun of "2 platoons with a 6pdr attached" is beside them, and not in each."""
        several = bodies.copies > 1 and bodies.is_small and part.link is Sense.WITH
        last = (token.text.lower() for token in (*part.tokens[-1:], *self.following[-1:]))
        carried = part.kit is not None and part.kit.is_hand_held
        return several and not carried and "attached" in last and not has(self.tokens, Sense.EACH)

    def _is_introduced(self, body: Part, part: Part) -> bool:
        """As the company of "Turn 5: Tank Company, 3 Shermans" is, which they are the whole of."""
        label = self.parents.get(body, self.root)
        placed = label.fields.keys() & {"arrives", "off_table"} and not label.is_known
        says_when = placed or label.named(RESERVES)
        others = len({e.kit.model for e in (body, part) if e.kit and not e.kit.general}) > 1
        return body.link is Sense.COLON and body.is_body and bool(says_when) and not others

    def attach(self, part: Part, parent: Part) -> None:
        parent.parts.append(part)
        self.parents[part], self._depths[part] = parent, self._depths[parent] + 1
        self.last = part

    def note(self, last: Part, part: Part) -> None:
        """What is no thing is said of the last one, and is reported unless it is understood."""
        counts = part.count is not None and not part.name
        if counts and (last.count is None or last.count_is_tagged):
            last.count, part.count = last.count if last.count_is_tagged else part.count, None
        if part.rounds is not None and last.rounds is None:
            last.rounds, part.rounds = part.rounds, None
        if is_a_proper_name(last, part, self.counts_figures):
            last.assume(f"“{part.name}” is taken as a note on it")
            part.mark("note")
        elif part.name or part.count is not None or part.rounds is not None:
            last.unread.append(part.name if part.name and part.fields else part.text)
            part.mark_strange()
        tanks = part.link is Sense.STOP and all(e.is_vehicle for e in self.root.parts[-1].parts)
        closes = part.link is Sense.STOP and not has(self.following, *NOUNS)
        tanks = tanks or (closes and _names_all_that_follows(self.root.parts[-1]))
        own = self.has_closed and has(self.following, *NOUNS)  # "A Coy (8) hidden, B Coy (7)"
        goes_on = has(self.following, Sense.KIT, Sense.CALIBRE) and not has(
            self.following, Sense.BODY
        )
        in_a_run = any(
            e.link is Sense.COMMA and e.name and not e.after_pause
            for e in self.root.parts[-1].parts[-3:]
        )
        own = own or (self.after is Sense.SEMICOLON and goes_on and not (part.each or in_a_run))
        of_all = part.tokens[0].text.lower() == "all"
        set_off = part.link in (Sense.COMMA, Sense.DASH) or (of_all and part.link is Sense.IN)
        if not (self._brackets or own) and (tanks or set_off):
            if self.has_closed and "hidden" in part.fields and _ends_a_run(last) and not of_all:
                last.doubts.append(f"“{part.text}” is taken to be said of its whole line")
            self._spread(last, part, of_all)
        if of_all and last.kit and last.kit.is_weapon and not last.is_vehicle:
            part.each = False  # "3 companies, 2 MMGs, all on foot" has two MMGs
        last.each, last.in_all = last.each or part.each, last.in_all or part.in_all
        last.take_notes(part)

    def _spread(self, last: Part, part: Part, of_all: bool) -> None:
        """What ends "A Sqn: 3 Shermans, arrives turn 3" or "…, all dug in" is said of the whole."""
        for name, value in list(part.fields.items()):
            if of_all or self.glossary.lexicon.fields[name].level == "unit":
                wholes = self.root.parts if of_all else self.root.parts[-1:]
                if {whole.fields.setdefault(name, value) for whole in wholes} == {value}:
                    del part.fields[name]
                    part.each = part.each and not of_all  # the “all” is spent
            elif name in DUG_IN and last.link is Sense.WITH:
                self.parents[last].fields.setdefault(name, value)


def _follows_the_last_of_each(bodies: Part, part: Part) -> bool:
    """As the end of "2 platoons, each of a leader and 3 sections, 2 HMGs" does."""
    ended = any(each.link is Sense.AND and each.is_body for each in bodies.parts[-1:])
    return bodies.copies > 1 and ended and part.link is Sense.COMMA and not part.each


def _names_all_that_follows(label: Part) -> bool:
    return label.link is None and label.can_hold and bool(label.parts)


def _is_a_support_weapon(part: Part) -> bool:
    return part.kit is not None and part.kit.needs_a_crew


def _ends_a_run(weapon: Part) -> bool:
    return weapon.link is Sense.COMMA and _is_a_support_weapon(weapon)


def _is_included_too(last: Part, part: Part) -> bool:
    """As the mortar of "10 figs including MMG (3 crew) and mortar (3 crew)" is."""
    crewed = last.link is Sense.INCLUDING and any(each.is_figures for each in last.parts)
    return crewed and part.link is Sense.AND and all(map(_is_a_support_weapon, (last, part)))


def _has_its_strength(part: Part) -> bool:
    """As each of "HQ (6) A Coy (8)" has, by its bracket."""
    return part.is_sized or (part.is_small and any(each.is_figures for each in part.parts))


def _lists_its_riders(body: Part | None, vehicle: Part, part: Part) -> bool:
    """As the bracket of "Battalion in trucks (CO + 24 figs)" does."""
    large = body is not None and (body.size or 0) >= Size.BATTALION and vehicle.link is Sense.IN
    return large and vehicle.is_vehicle and (part.role is not None or part.is_small)


def _lists_its_men(label: Part) -> bool:
    """As "Squads x3: leader; LMG team; 7 riflemen" does."""
    first = label.parts[:1]
    return label.size is Size.SECTION and any(e.link is Sense.COLON and e.is_leader for e in first)


# Given the last part and the phrase in hand, a rule returns whether it has dealt with the phrase.
Rule = Callable[[Tree, Part, Part], bool]
