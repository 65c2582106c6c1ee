"""A typed list from its lines to a muster."""

import re

from fusilier.errors import Refused
from fusilier.kit import WORKS
from fusilier.rosters.assembly import Muster
from fusilier.rosters.typed.afterthoughts import hand_back
from fusilier.rosters.typed.ancients.commands import is_a_command, name_commands, take_descriptions
from fusilier.rosters.typed.ancients.conventions import follow_ancient_conventions
from fusilier.rosters.typed.ancients.generals import place_generals, set_generals_aside
from fusilier.rosters.typed.ancients.likeness import rate_alike
from fusilier.rosters.typed.ancients.peoples import take_peoples_as_units
from fusilier.rosters.typed.auditing import audit
from fusilier.rosters.typed.colouring import as_read
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.framing import frame
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.grouping import Grouping
from fusilier.rosters.typed.habits import doubt_exceptions
from fusilier.rosters.typed.headcount import GRADES
from fusilier.rosters.typed.kinds import NOTES, Kind, Line
from fusilier.rosters.typed.line_remarks import Listed, remark_on, states_total
from fusilier.rosters.typed.lines import Lines
from fusilier.rosters.typed.margins import clear_margins, subject_of, take_greetings
from fusilier.rosters.typed.no_units import count_works
from fusilier.rosters.typed.outliers import doubt_outliers
from fusilier.rosters.typed.outline import Outline
from fusilier.rosters.typed.parts import STANDS, Part
from fusilier.rosters.typed.phrases import words
from fusilier.rosters.typed.rating_keys import apply_keys
from fusilier.rosters.typed.references import settle_references
from fusilier.rosters.typed.repeats import repeat_bodies
from fusilier.rosters.typed.sections import mark_sections
from fusilier.rosters.typed.sharing import share_out
from fusilier.rosters.typed.side_ratings import take_from_sentences
from fusilier.rosters.typed.sides import mark_titles
from fusilier.rosters.typed.statements import apply_statements
from fusilier.rosters.typed.suspecting import both_sides, doubt_armies
from fusilier.rosters.typed.tokens import Token, has, is_common_word, names_a_model
from fusilier.vocabulary import MOST_OF_A_KIND

LONGEST_LIST = 200_000  # characters
_MOST_SMALL_WORDS = 3
_NO_NAME = (Sense.COST, Sense.UNKEPT, Sense.FIELD)


def lines_of(text: str, muster: Muster) -> list[Line]:
    if len(text) > LONGEST_LIST:
        limit = f"a typed list has at most {LONGEST_LIST:,} characters"
        raise Refused(f"It has no header, and {limit}.")
    lines = list(Lines(muster.glossary).read(text, lambda share: muster.report(0.6 * share)))
    hand_back(lines, muster.lexicon.vocabulary)
    mark_sections(lines)
    apply_keys(lines)
    take_greetings(lines)
    clear_margins(lines)
    if muster.lexicon.vocabulary.solitary:
        take_peoples_as_units(lines, muster.glossary)
    frame(lines, muster.lexicon.vocabulary.solitary)
    if muster.lexicon.vocabulary.solitary:
        follow_ancient_conventions(lines, muster.glossary)
    mark_titles(lines)
    for line in (line for line in lines if line.settings):
        line.take_settings()
    muster.accepted = {line.number for line in lines if line.ok_at is not None}
    return lines


def read_list(text: str, muster: Muster) -> None:
    """Read the first side, if the text has two."""
    lines = lines_of(text, muster)
    before, first, second = sides = both_sides(lines, muster)
    apply_statements(sides)
    if second:
        muster.leave_out_a_side(second[0].number, second[0].excerpt)
        for line in second:
            line.kind = Kind.NOTE
    for line in before:
        line.kind = Kind.BRIEFING if line.kind in (Kind.THINGS, Kind.TITLE) else line.kind
    read_side(first, muster)
    listed = Listed.of(first)
    for line in (*before, *first):
        remark_on(line, muster, listed)
    muster.lines = as_read(lines)


def read_side(lines: list[Line], muster: Muster) -> None:
    """Give a muster the units, and settle the kind of each line that names things."""
    solitary = muster.lexicon.vocabulary.solitary
    if solitary:
        take_descriptions(lines)
        place_generals(lines, muster)
        set_generals_aside(lines, muster)
    settle_references(lines)
    for line in lines:
        if line.kind is Kind.THINGS and _is_total(line, solitary):
            line.kind = Kind.TOTAL
        elif line.kind is Kind.THINGS and _is_statistic(line):
            line.kind = Kind.PROSE
        elif line.kind is Kind.THINGS and _names_a_commander(line):
            line.kind = Kind.OPTION
        elif line.kind is Kind.FIELDS:
            _take_statistic(line, muster)
    take_from_sentences(lines, muster)
    first, second = [*(line for line in lines if line.kind not in NOTES), None, None][:2]
    over_players = second is not None and second.kind in (Kind.PLAYER, Kind.SIDE)
    if first and first.kind is Kind.THINGS and over_players and not _is_an_entry(first):
        first.kind = Kind.TITLE
    titles = [line for line in lines if line.kind in (Kind.SIDE, Kind.TITLE)]
    listed = [line for line in lines if line.kind is Kind.THINGS]
    title = titles[0] if titles and not (listed and listed[0].number < titles[0].number) else None
    root = Outline(lines, muster.lexicon.vocabulary).build(titled=title is not None)
    muster.report(0.65)
    if solitary:
        rate_alike(root)
    repeat_bodies(root)
    share_out(root)
    count_works(root)
    commands = name_commands(root) if solitary else []
    grouping = Grouping(muster, listed[-1].number if listed else 0)
    grouping.add(root, {})
    root.line = next((line.number for line in lines if line.kind is Kind.FIELDS), 0)
    muster.remark_on(root, "The force")
    headings = set(grouping.headings)
    if solitary:
        doubt_armies(grouping.headings, muster)
    for line in (line for line in lines if line.kind is Kind.THINGS):
        line.kind = _settled(line, headings, grouping.units)
    for part in (part for part in grouping.headings if part.line in grouping.units):
        if solitary and has(part.tokens, Sense.CAMP):
            part.unread = []  # the number of an army's list, or its dates
        muster.remark_on(part, part.name)  # no unit tells of it
    if not title and listed and (listed[0].kind is Kind.HEADING or listed[0].camp):
        led = listed[0].parts[0] in commands or listed[0].parts[0].fields.get("general")
        title = None if led or listed[0].parts[0].is_spent else listed[0]
    if title:
        _name_the_side(title, muster)
    elif subject := subject_of(lines):
        muster.title(subject)
    if title or subject:
        for unit in muster.units:
            if unit.name == "Force":
                unit.name = str(muster.side["name"])
    for line in titles:
        line.kind = Kind.TITLE if line is title else Kind.HEADING
    audit(lines, muster)
    doubt_outliers(lines, muster)
    doubt_exceptions(lines, muster)


def _is_an_entry(line: Line) -> bool:
    return line.names_troops or any(part.is_known and part.is_sized for part in line.parts)


def _take_statistic(line: Line, muster: Muster) -> None:
    """What is not understood is told here, and not on the line that takes its fields."""
    passed_on = line.stressed or (muster.lexicon.vocabulary.solitary and not line.names_troops)
    for part in line.parts:
        muster.side |= muster.split_off(part, "side")
        if part.unread and not passed_on:
            muster.remark_on(Part(part.line, unread=part.unread), line.excerpt)
            part.unread = []


def _is_total(line: Line, solitary: bool) -> bool:
    """ "Units: 5", and an ancient army's "14 bases"."""
    senses = [token.sense for token in line.tokens]
    if solitary and senses == [Sense.NUMBER, Sense.BODY] and line.tokens[0].value > MOST_OF_A_KIND:
        return line.parts[0].named(STANDS) is not None
    if senses[:3] == [Sense.NUMBER, Sense.BODY, Sense.IN_ALL] and not line.parts[0].parts:
        return senses[3:] in ([], [Sense.STOP])  # "6 platoons in all"
    units = line.tokens[0].text.lower() in ("units", "figures", "figs", "bases")
    return units and senses[1:] == [Sense.COLON, Sense.NUMBER]


def _is_statistic(line: Line) -> bool:
    """ "Staff Orders: 2", of which the game knows nothing."""
    ending = [token.sense for token in line.tokens[-3:]]
    unknown = ending == [Sense.WORD, Sense.COLON, Sense.NUMBER] and len(line.tokens[-3].text) > 1
    unknown = unknown and not names_a_model(line.tokens[-4:-3])  # "Marder III: 2"
    if unknown and len(line.parts) == 1 and not (line.parts[0].parts or line.order):
        return True
    senses = [token.sense for token in line.tokens]
    if Sense.COLON not in senses[:-1] or line.order or line.indents:
        return False
    label, value = senses[: senses.index(Sense.COLON)], senses[senses.index(Sense.COLON) :]
    things = (*NOUNS, *AMOUNTS, Sense.FIELD, Sense.VALUE, Sense.TAG, Sense.CALIBRE)
    named = label[-1:] == [Sense.WORD] and Sense.BODY not in label and Sense.COUNT not in label
    if named and len(label) == 1 and value[1] is Sense.TRAIT and not set(value) & set(things):
        return True  # "Morale: regular"
    return named and bool(line.parts[1:] or line.parts[0].is_hq) and not set(value) & set(things)


def _names_a_commander(line: Line) -> bool:
    """ "Major Smith commanding", who is no figure unless the list counts or arms him."""
    part, plain = line.parts[0], not (line.order or line.indents or line.stressed or line.parts[1:])
    return (
        plain
        and part.is_leader
        and not (has(line.tokens[-1:], Sense.SIDE) or "type" in part.fields)
        and not (part.kit and not part.kit.is_hand_held)
        and not (
            line.is_bulleted and [t.sense for t in line.tokens[-2:]] == [Sense.KIT, Sense.CLOSE]
        )
        and not is_a_command(part)
        and bool(part.strange)
        and not re.search(rf"(?i)\b(?:{GRADES})\b", line.text)
        and not (part.is_sized or part.parts or part.arms or part.transport)
    )


def _settled(line: Line, headings: set[Part], units: set[int]) -> Kind:
    first = line.parts[0]
    if first.kit and first.kit.kind in WORKS:
        return Kind.WORKS
    if line.number in units:
        return Kind.UNIT
    return (
        Kind.HEADING if first in headings or (first.is_spent and first.is_heading) else Kind.ELEMENT
    )


def _is_no_name(title: Line, named: list[Token], people: str) -> bool:
    """As a sentence is not, nor "Holding the ford is an English garrison:"."""
    small = sum(map(is_common_word, named))
    told = small and any(token.text in ("is", "are") for token in named)
    return (title.has_a_stop and small > _MOST_SMALL_WORDS) or bool(
        title.stressed and people and told
    )


def _name_the_side(title: Line, muster: Muster) -> None:
    """A title is the name as it stands, up to the first thing in it that is no name."""
    stops = (*_NO_NAME, Sense.LEAD_IN) if title.leads_in else _NO_NAME
    ends = (t.start for t in title.tokens if t.sense in stops or t.taken in ("field", "count"))
    end, part = next(ends, None), title.parts[0] if title.parts else None
    named = [token for token in title.tokens if end is None or token.end <= end]
    if end is not None and has(named[-1:], Sense.EACH):
        named.pop()  # "101st Airborne, all elite"
    people = next((token.text for token in title.tokens if token.sense is Sense.CAMP), "")
    if title.kind is Kind.UNIT and people and muster.lexicon.vocabulary.solitary:
        muster.title(people)
    elif _is_no_name(title, named, people):
        muster.title(people or str(muster.side["name"]))
    elif title.kind is Kind.UNIT or title.leads_in or title.introduces or not named:
        muster.title(part.name if part else title.text)
    else:
        muster.title(re.sub(r"[(\[][^)\]]*$", "", words(title.row, named)).strip(" .,:-–|"))
    states_total(title.number, title.text, muster)
    if title.kind is Kind.UNIT:
        return
    title.kind = Kind.TITLE
    for token in named:
        token.taken = "name"
    if part:
        muster.side |= muster.split_off(part, "side")
        notes = [note for note in part.unread if note not in str(muster.side["name"])]
        part.assumed = [f"“{note}” is taken as a note on the title" for note in notes]
        part.unread, part.doubts = [], []
    for token in (token for token in title.tokens if token.taken == "strange"):
        token.taken = "note"
