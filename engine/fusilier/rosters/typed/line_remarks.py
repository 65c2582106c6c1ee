"""What the player is told about a whole line: that it is left out, or was only guessed at."""

import re
from itertools import pairwise
from typing import NamedTuple, Self

from fusilier.rosters.assembly import Muster
from fusilier.rosters.lexicon import Lexicon
from fusilier.rosters.totals import Measure
from fusilier.rosters.typed.ancients.commands import heads_a_command
from fusilier.rosters.typed.auditing import is_priced
from fusilier.rosters.typed.boundaries import DUG_IN, WHEREABOUTS
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.kinds import NOTES, OF_THE_SCENARIO, Kind, Line
from fusilier.rosters.typed.rows import LONGEST_LINE
from fusilier.rosters.typed.sides import is_an_ally
from fusilier.rosters.typed.tokens import Token, gives, has, is_common_word, is_of_sort, sets
from fusilier.rosters.typed.topics import offers_a_choice
from fusilier.vocabulary import Size
from fusilier.words import listed

_EXCEPT = re.compile(r"(?i)\b(?:except|but|apart from|other than) (?!where|as |when|if )")
_OF_SOME = re.compile(r"The (?:other|rest|remaining)\b|Every |Each |(?:One|Two|Half) of the ")
_MISPLACED = "is left out: put what it says on the unit's own line"


class Listed(NamedTuple):
    """What a side's entries have, against which its other lines are judged."""

    is_priced: bool  # so that a bare total is one of points
    named: frozenset[str]  # its words, and its kit by name and by class

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        meanings = [t.meaning for line in lines if line.kind not in NOTES for t in line.tokens]
        kits = (name for each in meanings if each.kit for name in (each.kit.name, each.kit.kind))
        return cls(is_priced(lines), frozenset((*kits, *(each.spelling for each in meanings))))

    def lacks(self, token: Token) -> bool:
        if token.sense in (Sense.OBSERVER, Sense.MEN):
            return token.meaning.spelling not in self.named
        kit = token.meaning.kit if token.sense is Sense.KIT else None
        return kit is not None and (kit.kind if kit.general else kit.name) not in self.named


def remark_on(line: Line, muster: Muster, entries: Listed) -> None:
    said = f"“{line.excerpt}”"
    if line.kind in (Kind.UNIT, Kind.ELEMENT, Kind.HEADING) and _rambles(line):
        muster.query(line.number, f"{said} is a sentence, so check all that was read from it")
    elif line.kind in (Kind.UNIT, Kind.ELEMENT, Kind.HEADING) and (skipped := _skipped(line)):
        muster.query(line.number, f"{said} is a sentence, and nothing is made of {skipped}")
    elif line.kind in (Kind.UNIT, Kind.ELEMENT) and _is_an_aside(line):
        muster.query(line.number, f"{said} is added, though it may be said of what is above")
    elif line.introduces and (body := _also_brought(line)):
        muster.query(line.number, f"{said} only leads to the list: its {body} is not added")
    if offers_a_choice(line.text) and not (line.names_troops or line.order or line.section):
        muster.query(line.number, f"{said} offers a choice: check that only what you take is added")
    if line.kind in (Kind.TITLE, Kind.SIDE, Kind.HEADING) and _has_an_exception(line):
        muster.query(line.number, f"{said} has an exception, which is not kept: say it of each")
    match line.kind:
        case _ if only := line.read_only_for:
            given = _shown(only, muster.lexicon)
            muster.query(line.number, f"{said} is a sentence, and is read only for {given}")
        case _ if line.said_of:
            muster.assume(line.number, f"{said} is taken to be said of the troops that it names")
        case Kind.OPTION if line.is_a_heading:
            undo = "mark it Unit if they are in the force"
            muster.query(line.number, f"{said} is left out, with the lines under it: {undo}")
        case Kind.TOO_LONG:
            muster.query(line.number, f"It is longer than {LONGEST_LINE} characters")
        case Kind.PROSE if line.names_troops:
            muster.query(line.number, f"{said} reads as prose, and the troops in it are left out")
        case Kind.PROSE if sets_a_field(line):
            muster.query(line.number, f"{said} {_MISPLACED}")
        case Kind.PROSE if _is_a_note(line):
            muster.assume(line.number, f"{said} names no troops, and is left out")
        case Kind.PROSE if line.is_talk and not _may_add(line, entries):
            muster.assume(line.number, f"{said} names nothing that the list lacks, and is left out")
        case Kind.PROSE:
            muster.query(line.number, f"{said} is not understood and is left out")
        case Kind.OPTION if _changes_some(line):
            muster.query(line.number, f"{said} is left out: change the entry that it is about")
        case Kind.OPTION:
            muster.assume(line.number, f"{said} is an option or a note, and is left out")
        case Kind.GREETING:
            muster.assume(line.number, f"{said} opens or closes a message, and is left out")
        case Kind.FOOTER:
            muster.assume(line.number, f"{said} is the foot of a page, and is left out")
        case Kind.COLUMNS if line.unread_columns:
            for title in line.unread_columns:
                muster.query(line.number, f"Column “{title}” is not understood and is left out")
        case Kind.COLUMNS if any(gives(token, "quality") for token in line.tokens):
            muster.query(line.number, f"{said} {_MISPLACED}")
        case Kind.COLUMNS:
            muster.assume(line.number, f"{said} is a key or names columns, and is left out")
        case Kind.TOTAL if any(gives(token, "quality", "dug_in") for token in line.tokens):
            muster.query(line.number, f"{said} {_MISPLACED}")
        case Kind.TOTAL | Kind.FIELDS if states_total(line.number, line.text, muster):
            pass
        case Kind.TOTAL:
            stated = (t.value for t in line.tokens if t.sense in (Sense.NUMBER, Sense.FIGURES))
            total, measure = next(stated, None), _measure(line)
            costs = (entries.is_priced and not measure) or has(line.tokens[:1], Sense.COST)
            muster.totals.so_far(line.number, line.excerpt, None if costs else total, measure)
        case Kind.HEADING if line.parts and line.parts[0].is_spent:
            pass  # each body that it is said of tells of it
        case Kind.HEADING | Kind.TITLE if line.order == "unit" and _is_small(line, muster):
            why = "each line under it is a unit: mark as Element those that are its own"
            muster.query(line.number, f"{said} stays a heading, as {why}")
        case Kind.HEADING if _may_be_a_unit(line, muster):
            muster.query(line.number, f"{said} is taken as a heading: give its type if it is not")
        case Kind.HEADING | Kind.TITLE | Kind.FIELDS if line.parts:
            if line.kind is Kind.HEADING:
                muster.assume(line.number, f"{said} is a heading over several units")
            if line.kind is not Kind.FIELDS:
                muster.remark_on(line.parts[0], line.parts[0].name)
        case Kind.HEADING:
            muster.assume(line.number, f"{said} is a heading over several units")
        case kind if kind in OF_THE_SCENARIO:
            matters = line.names_troops or (kind is Kind.BRIEFING and _places_troops(line))
            tell = muster.query if matters else muster.assume
            tell(line.number, f"{said} is about the scenario, and is no part of the force")
        case Kind.ELEMENT if _heads_by_a_guess(line):
            tell = muster.assume if line.parts[0].is_known or line.after_gap else muster.query
            tell(line.number, f"{said} is taken as a heading, and no element itself")
        case Kind.UNIT if line.parts[0].is_heading and _is_a_guess(line):
            muster.assume(line.number, f"{said} is taken to start a new unit")


def _shown(fields: dict[str, object], lexicon: Lexicon) -> str:
    """As "Dug in and Arrives in turn 3"."""
    specs = [(term.spec, fields[name]) for name, term in lexicon.fields.items() if name in fields]
    return listed(
        [s.title if value is True else f"{s.title} {s.show(value)}" for s, value in specs]
    )


def _also_brought(opening: Line) -> str:
    """The body of "I brought a platoon and 9 points of support:", which is not among the list."""
    tokens = opening.tokens
    for place, (body, after) in enumerate(pairwise(tokens)):
        one = any(token.text in ("a", "an") for token in tokens[max(0, place - 4) : place])
        if one and (body.meaning.size or 0) > Size.SECTION and after.sense is Sense.AND:
            return body.text
    return ""


def _is_small(line: Line, muster: Muster) -> bool:
    """A larger body may have been marked only to keep it on its side."""
    return any(part.is_small for part in line.parts[:1]) and not muster.lexicon.vocabulary.solitary


def _may_be_a_unit(line: Line, muster: Muster) -> bool:
    """As "Medes" may, with nothing to set it off from the entries about it."""
    if muster.has_queried(line.number) or not muster.lexicon.vocabulary.solitary:
        return False
    set_off = line.after_gap or line.stressed or line.indents or line.is_mended
    a_people = len(line.tokens) == 1 and line.text.istitle() and line.text.endswith("s")
    escort = any(part.fields.get("general") for part in line.parts) and has(line.tokens, Sense.WITH)
    if escort and not (line.stressed or line.indents or line.is_mended or heads_a_command(line)):
        return True  # "Libyans with the general"
    return a_people and not (set_off or heads_a_command(line) or is_an_ally(line))


def _is_an_aside(line: Line) -> bool:
    """As "(C Coy has only 6)" is."""
    bracketed = line.tokens[0].sense is Sense.OPEN and line.tokens[-1].sense is Sense.CLOSE
    return bracketed and has(line.tokens, Sense.LEAD_IN) and not line.is_mended


def _has_an_exception(title: Line) -> bool:
    """As "British (veteran except the tanks)" has. "Except where noted" leaves it to the lines."""
    sets = any(token.taken == "field" for token in title.tokens)
    return sets and bool(_EXCEPT.search(title.row))


def states_total(line: int, text: str, muster: Muster) -> bool:
    """Whether it gives the game's own total, such as VDT=15/8."""
    label, field = muster.lexicon.vocabulary.total or ("", "")
    if stated := label and re.search(rf"(?i)\b(?:{label}|total {field})\W{{0,5}}(\d{{1,4}})", text):
        muster.totals.of_field(line, field, int(stated[1]))
    return bool(stated)


def sets_a_field(line: Line) -> bool:
    """Whether it tells of something that a game keeps, such as when troops arrive."""
    told = has(line.tokens, Sense.FIELD, Sense.VALUE) and has(line.tokens, *NOUNS, Sense.EACH)
    return told and not line.said_of


def _places_troops(note: Line) -> bool:
    """Whether it says how good they are, or where and when. A type of troops is no news."""
    kept = (*WHEREABOUTS, *DUG_IN, "quality")
    told = any(gives(t, *kept) or sets(t, *kept) for t in note.tokens)
    return told and sets_a_field(note)


def rates_a_side(tokens: list[Token]) -> bool:
    """Whether they speak of army morale or the like."""
    return any(t.meaning.labels and t.meaning.labels.level == "side" for t in tokens)


def _changes_some(option: Line) -> bool:
    """Whether it was taken, as "swap 2 for Fireflies" was."""
    counted = has(option.tokens[1:2], Sense.NUMBER, Sense.COUNT) and has(option.tokens, Sense.KIT)
    return counted and option.tokens[0].text.lower() in ("upgrade", "replace", "swap")


def _measure(total: Line) -> Measure | None:
    """What a total says that it counts."""
    if has(total.tokens, Sense.FIGURES):
        return "figures"
    kits = (token.meaning.kit for token in total.tokens)
    return "vehicles" if any(kit and kit.is_vehicle for kit in kits) else None


def _rambles(line: Line) -> bool:
    """Whether things were picked out of running prose, which is seldom done without a slip."""
    read = [token for token in line.tokens if token.taken != "note"]
    wordy = sum(is_common_word(token) or token.sense is Sense.VERB for token in read)
    strange = sum(token.sense is Sense.WORD and len(token.text) > 2 for token in read)
    loose = wordy > (0 if line.leads_in else 2) or strange > 5
    clause = not line.leads_in and any(  # "…; one squad has a bazooka"
        token.text in ("has", "have") and before.sense in NOUNS for before, token in pairwise(read)
    )
    by_the_way = line.listing and line.listing.count == 1 and len(line.tokens) - len(read) > 12
    # With no "had" or the like, the body that opens it may be one of its things, and no owner.
    unsure = line.listing and not line.listing.is_sure and has(line.listing.subject, Sense.BODY)
    several = sum(part.extent for part in line.parts) > 1
    return bool(by_the_way or unsure or (several and (loose or clause))) and not line.order


def _is_a_note(line: Line) -> bool:
    """Whether it is a page's number, a grade, or a sentence with nothing that could be troops."""
    tokens = line.tokens
    if tokens[0].sense is Sense.OPEN and re.match(r"(?i)\(p(?:age|g|\.)", line.text):
        return True
    if [token.sense for token in tokens[:3]] == [Sense.WORD, Sense.COLON, Sense.TRAIT]:
        return not line.names_troops
    if tokens[0].sense is Sense.UNKEPT and not has(tokens, *NOUNS):
        return True  # "Breakpoint: 11"
    wordy = sum(map(is_common_word, tokens)) > 2 and tokens[0].text.isascii()
    spoken = has(tokens, Sense.VERB, Sense.LEAD_IN) or wordy
    counted = any(a.sense in AMOUNTS and b.sense is Sense.WORD for a, b in pairwise(tokens))
    named = line.is_bulleted or has(tokens, Sense.LEAD_IN)
    things = has(tokens, *NOUNS, Sense.CALIBRE, Sense.FIGURES, Sense.FIELD, Sense.VALUE)
    things = things or counted or (named and any(map(_is_a_name, tokens[1:])))
    return spoken and len(tokens) > 4 and not things


def _may_add(talk: Line, entries: Listed) -> bool:
    """Whether it could be of more troops, or say something of them that a game keeps."""
    tokens = talk.tokens
    repeats = any(token.text.lower() in ("same", "the same") for token in tokens)
    repeats = repeats or bool(_OF_SOME.match(talk.text) and has(tokens[:6], Sense.BODY, Sense.KIT))
    if (
        rates_a_side(talk.tokens)
        or repeats
        or has(tokens, Sense.VALUE)
        or any(map(entries.lacks, tokens))
    ):
        return True
    troops = (Sense.KIT, Sense.CALIBRE, Sense.TROOPS, Sense.OBSERVER, Sense.MEN, Sense.BODY)
    adds = has(tokens, Sense.LEAD_IN) or any(is_of_sort(token, "adding") for token in tokens)
    for place, token in enumerate(tokens):
        definite = place > 0 and is_of_sort(tokens[place - 1], "definite")
        if token.sense in troops and (place == 0 or (adds and not definite)):
            return True
        counts = token.sense in AMOUNTS or token.text.lower() in ("a", "an", "another")
        named = tokens[place + 1 : place + 3]
        if counts and (has(named, *troops) or (adds and any(map(_is_a_name, named)))):
            return True
    return False


def _skipped(line: Line) -> str:
    """What was passed over in a sentence, and yet might be troops."""
    first = line.listing.things[0].start if line.listing else len(line.row)
    noted = (
        t
        for t in line.tokens
        if line.listing and t.taken == "note" and t not in line.listing.things
    )
    said = [
        f"“{token.text}”"
        for token in noted
        if token.sense in (Sense.KIT, Sense.CALIBRE, Sense.TROOPS, Sense.FIGURES, Sense.MEN)
        or token.sense is Sense.FIELD
        or (token.start > first and (token.sense in (*NOUNS, *AMOUNTS) or _is_a_name(token)))
        or (token.meaning.size or 0) > Size.SECTION
    ]
    return listed(list(dict.fromkeys(said))[:5]) if said else ""


def _is_a_name(token: Token) -> bool:
    return token.sense is Sense.WORD and len(token.text) > 2 and token.text[0].isupper()


def _is_a_guess(line: Line) -> bool:
    plain = line.after_gap or line.stressed or line.order or line.indents
    return not (plain or line.parts[0].size)


def _heads_by_a_guess(line: Line) -> bool:
    part = line.parts[0]
    plain = line.stressed or line.order or line.indents
    return part.is_heading and bool(part.parts) and part.figures is None and not plain
