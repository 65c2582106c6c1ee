"""Entries that break the habit of their own list, however they came to be read so.

Most lists give one counted entry a line. A line that was read otherwise, in such a list, is more
often a slip than an exception.
"""

from collections import defaultdict

from fusilier.rosters.assembly import Muster
from fusilier.rosters.typed.conventions import FEWEST
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import Line
from fusilier.rosters.typed.parts import SAY_WHAT, Part
from fusilier.rosters.typed.tokens import has
from fusilier.words import listed

_STAFF = (Sense.HQ, Sense.COMMANDER, Sense.OBSERVER, Sense.LEADER)

ByLine = dict[Line, list[Part]]


def doubt_exceptions(lines: list[Line], muster: Muster) -> None:
    solitary = muster.lexicon.vocabulary.solitary
    drafts = defaultdict(list)
    for unit in muster.units:
        for each in unit.elements:
            if isinstance(each, Part) and (each.is_known or unit.fields.keys() & SAY_WHAT):
                drafts[each.line].append(each)
    entries = (line for line in lines if line.parts and not (line.is_a_row and line.stressed))
    made = {line: drafts[line.number] for line in entries if line.number in drafts}
    for line in _uncounted(made, solitary):
        doubted = muster.has_queried(line.number) or any(each.doubts for each in made[line])
        if not (line.is_mended or doubted):
            said = "has no count where the others have, so check that it is troops"
            muster.query(line.number, f"“{line.excerpt}” {said}")
    for line in _of_several(made) if solitary else ():
        if not line.is_mended:
            names = listed([f"“{each.text or each.name}”" for each in made[line]])
            muster.query(line.number, f"{names} are each taken as units, though on one line")


def _uncounted(made: ByLine, solitary: bool) -> list[Line]:
    """Where a list troubles to write "1", what has no number is seldom troops."""
    counted = [line for line in made if line.starts_with_a_count]
    if not (_is_a_habit(len(counted), len(made)) and any(e.tokens[0].value == 1 for e in counted)):
        return []
    *lines, last = made
    if has(last.tokens, Sense.WORD, Sense.LEAD_IN):  # or else it is plain, and can head nothing
        lines.append(last)
    return [
        line for line in lines if not (_needs_no_count(line, solitary) or made[line][0].figures)
    ]


def _needs_no_count(line: Line, solitary: bool) -> bool:
    if any(token.taken in ("count", "strength") for token in line.tokens):
        return True
    if solitary:
        said = {token.meaning.says[0] for token in line.tokens if token.meaning.says}
        return has(line.tokens, *AMOUNTS, *_STAFF) or bool(said & {"general", "type"})
    body = line.parts[0].is_small and line.parts[0].on_foot
    return body or has(line.tokens, *_STAFF, Sense.KIT)


def _of_several(made: ByLine) -> list[Line]:
    several = [line for line, drafts in made.items() if len({each.name for each in drafts}) > 1]
    if not _is_a_habit(len(made) - len(several), len(made)):
        pairs = (line for line in several if _may_be_one(made[line]))
        return list(pairs) if len(made) >= FEWEST else []
    return [line for line in several if not all(map(_is_plainly_an_entry, made[line]))]


def _may_be_one(parts: list[Part]) -> bool:
    """As "Legion XX, first cohort" may."""
    counted = has(parts[0].tokens, *AMOUNTS)
    return len(parts) == 2 and not counted and parts[1].link in (Sense.COMMA, Sense.DASH)


def _is_plainly_an_entry(part: Part) -> bool:
    """As "2 Archers" is, and the "1 archer" on an elephant is not."""
    counted = any(token.taken == "count" for token in part.tokens[:1])
    counted = counted or (part.count is not None and part.link is not Sense.WITH and part.plural)
    rated = bool(part.fields.keys() & {"type", "strength"})
    return rated or (counted and (part.plural or not part.name.islower()))


def _is_a_habit(keep_it: int, lines: int) -> bool:
    return keep_it >= FEWEST and 3 * keep_it > 2 * lines
