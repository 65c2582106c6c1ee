"""Who may read each part of a write-up: everybody, one side, or the umpire alone."""

import re
from itertools import groupby, pairwise

from fusilier.model.frozen import LONGEST_PROSE
from fusilier.rosters.assembly import Muster
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import Kind, Line, Section, Topic
from fusilier.rosters.typed.line_remarks import Listed, rates_a_side, sets_a_field
from fusilier.rosters.typed.sides import Sides
from fusilier.rosters.typed.tokens import Token, camps_in, has, names_a_model
from fusilier.words import plural

Readers = dict[Line, int | None]  # the side that alone may read a line, or None for everybody
_NEVER_FOR_BOTH = (Topic.ORDERS, Topic.UMPIRE, Topic.UNFIELDED)
_OF_BOTH = re.compile(r"(?i)\b(?:(?:both|n?either|each) (?:side|player|arm)|players\b|scenario\b)")
_PRIVATE = re.compile(r"(?i)\b(?:you|your|secret\w*)\b")
_A_SECRET = re.compile(
    r"(?i)\b(?:secret(?:ly)?|unaware|unknown to|unbeknown\w*|eyes only|in ambush"
    r"|(?:not|\w+n['’]t) (?:know|tell|be told|let on|reveal)|keep (?:\w+ ){1,2}(?:from|quiet)"
    r"|(?:hidden|hiding|hides?|concealed) (?:in|behind|at|near|under|by|on) the)\b"
)


def readers_of(sides: Sides, muster: Muster) -> Readers:
    """A line is for the side that it stands under, unless it follows both and is about both."""
    readers: Readers = {}
    whose = None
    for line in sides.before:
        if line.kind is Kind.SIDE:  # "British briefing", above the lists
            whose = _side_of(line.tokens, sides)
        elif line.section and line.section.topic not in (Topic.ORDERS, Topic.RULES):
            whose = None
        readers[line] = whose
    readers |= dict.fromkeys(sides.first, 0) | dict.fromkeys(sides.second, 1)
    readers |= dict.fromkeys(_for_both(sides, muster), None)
    for line in readers:
        section = line.section
        if line.kind is Kind.LENGTH and not _speaks_to_one([line]):
            readers[line] = None
        elif (
            section
            and section.whose
            and (section.topic in (Topic.RULES, Topic.ORDERS) or readers[line] is not None)
        ):
            named = _side_of([section.whose], sides)
            readers[line] = readers[line] if named is None else named
    return readers


def _side_of(tokens: list[Token], sides: Sides) -> int | None:
    """The one side whose nation some words name."""
    named = [n for n in (0, 1) if camps_in(tokens) & camps_in(sides[n + 1][0].tokens)]
    return named[0] if len(named) == 1 else None


def _for_both(sides: Sides, muster: Muster) -> list[Line]:
    """What follows the last entry, from the first section that is plainly not one side's."""
    last = max(sides.first, sides.second, key=lambda side: side[-1].number)
    other = sides.first if last is sides.second else sides.second
    entries = [n for n, line in enumerate(last) if _is_in_a_force(line)]
    tail = last[max(entries, default=0) + 1 :]
    twins = {_title(line.section) for line in other if line.section}
    common: list[Line] = []
    for section, run in groupby(tail, key=lambda line: line.section):
        lines = list(run)
        if section is None:
            terms = [e.number for e in lines if common or e.kind in (Kind.OBJECTIVES, Kind.LENGTH)]
            later = (line for line in lines if terms and line.number >= terms[0])
            common += [line for line in later if not _speaks_to_one([line])]
            if not terms and _ends_the_text(lines, tail, other):
                if any(_OF_BOTH.search(line.text) for line in lines):
                    common += lines
                else:
                    _ask_whose(lines[0], muster)
        elif _title(section) in twins or section.topic in _NEVER_FOR_BOTH:
            continue
        elif _is_for_both(section, lines, last[0], other, follows_one=bool(common)):
            common += lines
        elif section.topic is Topic.RULES and not (section.whose or _speaks_to_one(lines)):
            _ask_whose(section.heading, muster)
    return common


def _is_in_a_force(line: Line) -> bool:
    """A stray word at the foot of a text is not."""
    listed = any(part.is_thing or part.parts for part in line.parts)
    return line.kind is Kind.SIDE or (line.kind is Kind.THINGS and listed)


def _ends_the_text(lines: list[Line], tail: list[Line], other: list[Line]) -> bool:
    """As a last paragraph does that stands apart, and has no match under the other side."""
    alone = lines == tail and lines[0].after_gap and all(e.kind is Kind.PROSE for e in lines)
    matched = any(line.kind in (Kind.PROSE, Kind.BRIEFING) for line in other)
    return alone and not (matched or _speaks_to_one(lines))


def _ask_whose(line: Line, muster: Muster) -> None:
    said = "is taken as one side's own: move it above both sides if it is for everybody"
    muster.query(line.number, f"“{line.excerpt}” {said}")


def _title(section: Section) -> tuple[Topic, str]:
    """What it has in common with the other side's section of that name."""
    named = [token for token in section.heading.tokens if token is not section.whose]
    return section.topic, named[0].text.lower().removesuffix("s")


def _is_for_both(
    section: Section, lines: list[Line], above: Line, enemy: list[Line], follows_one: bool
) -> bool:
    if section.topic is not Topic.RULES:
        return not (section.topic is Topic.OBJECTIVES and _speaks_to_one(lines))
    if section.whose or _speaks_to_one(lines):
        return False
    outranks = above.depth < 0 and section.heading.depth <= above.depth  # by its hash marks
    camps, numbers = camps_in(enemy[0].tokens), {line.number for line in enemy}
    understood = (line for line in lines if not line.read_only_for)
    of_the_enemy = any(camps_in(line.tokens) & camps for line in lines)
    of_the_enemy = of_the_enemy or any(line.said_of & numbers for line in understood)
    return follows_one or outranks or of_the_enemy or any(_OF_BOTH.search(e.text) for e in lines)


def _speaks_to_one(lines: list[Line]) -> bool:
    return any(_PRIVATE.search(line.text) for line in lines)


def keep_from_the_players(lines: list[Line], muster: Muster) -> None:
    for line in lines:
        if line.section and line.section.topic is Topic.UMPIRE:
            line.kind = Kind.NOTE
            if line is line.section.heading:
                said = "is left out, so that no player sees it"
                muster.query(line.number, f"“{line.excerpt}” {said}")


def brief(told: Readers, listed: Listed, musters: list[Muster]) -> str:
    """Give each side its private briefing. Returns that for everybody."""
    for side, muster in enumerate(musters):
        lines = [line for line in told if told[line] == side]
        whose = f"the private {muster.side['name']} briefing"
        muster.side["briefing"] = _briefing(lines, whose, listed, musters[0])
    lines = [line for line in told if told[line] is None]
    for line in (line for line in lines if _A_SECRET.search(line.text)):
        said = "goes in the briefing for everybody: move it under its side if it is a secret"
        musters[0].query(line.number, f"“{line.excerpt}” {said}")
    return _briefing(lines, "the scenario's briefing", listed, musters[0])


def _briefing(lines: list[Line], whose: str, listed: Listed, muster: Muster) -> str:
    for line in lines:
        if line.kind is not Kind.LENGTH and not line.said_of and _lists_troops(line, listed):
            muster.query(line.number, f"This goes in {whose}, and its troops in no force")
        elif line.kind is Kind.BRIEFING and (sets_a_field(line) or rates_a_side(line.tokens)):
            muster.query(line.number, f"This goes in {whose}, and changes no unit")
    if rows := sorted({line.number for line in lines}):
        more = f", with {plural(len(rows) - 1, 'later line')}" if rows[1:] else ""
        muster.assume(rows[0], f"This goes in {whose}{more}")
    text = _text(lines)
    if len(text) > LONGEST_PROSE:
        muster.query(rows[-1], f"Only the first {LONGEST_PROSE:,} characters of {whose} are kept")
    return text[:LONGEST_PROSE]


def _lists_troops(line: Line, listed: Listed) -> bool:
    """Under a heading such as "Special rules", those that a force has are only spoken of."""
    named = line.tokens if line.is_bulleted else line.tokens[:2]
    itemised = line.is_bulleted or has(named[1:], Sense.COMMA)  # "Knights, who hold the ford"
    lists = line.names_troops or (itemised and has(named, Sense.KIT))
    brief = len(line.tokens) < 5 or names_a_model(named[:1])
    lists = lists or (brief and names_a_model(line.tokens) and not line.has_a_stop)
    if not (lists and line.section):
        return lists
    given = any(a.sense is Sense.LEAD_IN and b.sense in AMOUNTS for a, b in pairwise(line.tokens))
    adds = line.names_troops and (given or has(line.tokens, Sense.COUNT, Sense.FIGURES))
    counted = line.names_troops or has(line.tokens, Sense.COUNT) or names_a_model(line.tokens)
    return adds or (counted and any(map(listed.lacks, line.tokens)))


def _text(lines: list[Line]) -> str:
    """A section of terms keeps its heading if any of it is kept."""
    headings = {line.section.heading for line in lines if line.section}
    kept = {*lines, *(line for line in headings if line.is_a_heading)}
    ordered = sorted(kept, key=lambda line: (line.number, line.tokens[0].start))
    rows = (_row(list(said)) for _, said in groupby(ordered, key=lambda line: line.number))
    text = re.sub("[\u200b\ufeff]|\\*\\*", "", "\n".join(rows))
    return re.sub(r"(?im)^briefing(?! \(| for )\W*", "", text).strip()


def _row(sentences: list[Line]) -> str:
    """With the bullet before it and the marks after it, which are no tokens."""
    row, last = sentences[0].row, sentences[-1].tokens[-1]
    before, after = row[: sentences[0].tokens[0].start], row[last.end :]
    bullet = before.lstrip(" \t#") if not re.search(r"[^\W\d]{2}", before) else ""
    marks = "" if re.search(r"\w", after) else after.rstrip()
    gap = "\n" if sentences[0].is_a_heading else ""
    return gap + bullet + " ".join(line.as_typed for line in sentences) + marks
