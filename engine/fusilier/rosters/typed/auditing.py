"""Holds the finished units against the text, so that no step of the reading can slip in silence.

It knows nothing of how a line was read. It asks only whether all that the line says came through.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fusilier.kit import WORKS, Kit
from fusilier.rosters.assembly import Muster
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.joining.players import first_names
from fusilier.rosters.typed.kinds import NOTES, TITLES, Kind, Line
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.tokens import Token, gives, has, names_a_model
from fusilier.vocabulary import Draft
from fusilier.words import listed

_EACH_TURN = re.compile(r"(?i)\b(?:each|every|per|one an?) (?:turn|move)\b")
_LATER = re.compile(
    r"(?i)(?<!no )\breinforcements?\b|^later\b(?! \w)|\(reserves?\)|[-–] reserves?$"
    r"|\b(?:second|third|2nd|3rd) wave|flank march"
    r"|\b(?:arriv|enter|come|appear)\w*(?: on)?(?: only)? (?:when|if|once|after|as soon|later)\b"
)
_ONE_EACH = re.compile(r"[A-Z][a-z]+(?:, \w+)* and [A-Z][a-z]+ (?:have|get|take) an? .* each\b")
_OPTIONAL = re.compile(r"(?i)\boptional\b")
_NO_ELEMENT = ("small-arm", "equipment", "aircraft", *WORKS)


def audit(lines: list[Line], muster: Muster) -> None:
    """Ask about each line that did not come through whole, unless the player has mended it."""
    read = [line for line in lines if line.kind not in NOTES]
    made: defaultdict[int, list[Draft]] = defaultdict(list)
    heads: Counter[int] = Counter()
    for draft, copies in _all(muster.units, 1):
        made[draft.line].append(draft)
        heads[draft.line] += copies * max(draft.figures or 1, draft.rounds or 1, draft.uncounted)
    elements: defaultdict[int, list[Draft]] = defaultdict(list)
    for element in (element for unit in muster.units for element in unit.elements):
        elements[element.line].append(element)
    at_the_start = _lines_of(muster.units) - _lines_of(filter(_starts_off_the_table, muster.units))
    _doubt_second_ratings(lines, muster)
    solitary = muster.lexicon.vocabulary.solitary  # where a large number can only be a cost
    led = any(each.fields.get("general") for each, _ in _all(muster.units, 1))
    priced = solitary or is_priced(read)
    for above, line, below in zip([None, *read], read, [*read[1:], None], strict=False):
        troops = below if below and line.kind is Kind.HEADING else line
        if troops.number in at_the_start and (said := _may_be_absent(line)):
            muster.query(line.number, f"“{line.excerpt}”: {said}")  # which no count or type mends
        if line.is_mended:
            continue
        faults = [_unused_numbers(line, priced), _for_each_player(line), _one_by_one(line)]
        if solitary:
            faults.append(_lost_general(line, led))
        else:
            faults.append(_unused_words(line, made[line.number]))
            faults.append(_lost_in_a_heading(line, below, made[line.number]))
        if line.number in elements and not solitary:  # or else its men joined another line's
            faults.append(_for_each_vehicle(line, above, elements[line.number]))
            faults.append(_shortfall(line, heads[line.number]))
            faults.append(_strays(elements[line.number], muster.lexicon.vocabulary.counts_figures))
        if said := "; ".join(filter(None, faults)):
            muster.query(line.number, f"“{line.excerpt}”: {said}")


def _doubt_second_ratings(lines: list[Line], muster: Muster) -> None:
    """A side has one army morale, so a second is likely the enemy's."""
    given: dict[str, object] = {}
    for line in (line for line in lines if line.kind not in NOTES):
        for name, value in (token.value for token in line.tokens if token.sense is Sense.FIELD):
            term = muster.lexicon.fields[name]
            if term.level == "side" and given.setdefault(name, value) != value:
                said = f"gives the side a second {term.title}: mark it Side if it is the other's"
                muster.query(line.number, f"“{line.excerpt}” {said}")


def _all(drafts: Iterable[Draft], times: int) -> Iterator[tuple[Draft, int]]:
    """Each unit, element, weapon and vehicle, with how many of it there are in all."""
    for draft in drafts:
        yield draft, times * draft.copies
        held = [*draft.elements, *draft.arms, *filter(None, [draft.transport])]
        yield from _all(held, times * draft.copies)


def _lines_of(units: Iterable[Draft]) -> set[int]:
    return {each.line for unit in units for each in (unit, *unit.elements)}


def _starts_off_the_table(unit: Draft) -> bool:
    return bool(unit.fields.keys() & {"arrives", "arrives_on", "off_table"})


def _may_be_absent(line: Line) -> str:
    """ "Tiger (arrives when the bridge is taken)" and "Tiger (optional)"."""
    if _LATER.search(line.as_typed):
        return "it starts on the table; write “arrives turn 3” if it does not"
    optional = _OPTIONAL.search(line.as_typed)
    return "it is fielded: mark it as a note if you do not take it" if optional else ""


def is_priced(lines: list[Line]) -> bool:
    return sum(any(map(_is_a_cost, line.tokens)) for line in lines) > 1


def _is_a_cost(token: Token) -> bool:
    return token.taken == "note" and token.sense in (Sense.NUMBER, Sense.COST)


def _unused_numbers(line: Line, priced: bool) -> str:
    """A bare number passes for a cost only in a list that has others."""
    if line.kind in TITLES:
        return ""
    unused = (
        token
        for token in line.tokens
        if token.sense in AMOUNTS and token.value and token.value > 1
        if line.row[token.start - 2 : token.start] != "(+"  # a modifier
        if token.taken == "joint" or (token.taken == "note" and not (priced or line.leads_in))
    )
    return _not_used(unused)


def _lost_general(line: Line, led: bool) -> str:
    """`led` says that some unit of the army has him."""
    named = line.kind is Kind.UNIT and any(
        gives(token, "general") and token.taken != "note" for token in line.tokens
    )
    lost = named and not led and not any(part.unread or part.parts for part in line.parts)
    return "no unit has the general: write “(general)” after his" if lost else ""


def _for_each_player(line: Line) -> str:
    """ "2 Shermans per player", "Ann and Ben each have a Sherman" and "Each side has 6 units"."""
    pairs = [(a.sense, b.sense) for a, b in pairwise(line.tokens)]
    if pairs[:1] == [(Sense.EACH, Sense.SIDE)] and line.names_troops:
        return "it is added once, and not to each side: mark it Note if it only sums up"
    named = (Sense.EACH, Sense.LEAD_IN) in pairs and line.tokens[0].text in first_names()
    named = named or bool(_ONE_EACH.match(line.text))
    each = named or ((Sense.EACH, Sense.PLAYER) in pairs and line.names_troops)
    return "it is taken once, and not for each player" if each else ""


def _for_each_vehicle(line: Line, above: Line | None, elements: list[Draft]) -> str:
    """ "Each carries a squad", under some tanks."""
    tanks = above.parts[-1] if above and above.parts else None
    if not (tanks and tanks.is_vehicle and has(line.tokens[:1], Sense.EACH)):
        return ""
    once = sum(each.copies for each in elements) < tanks.copies
    once = once and not has(line.tokens[1:2], Sense.BODY)  # "Each company" is not said of them
    return "it is taken once, and not for each vehicle: give the whole number" if once else ""


def _one_by_one(line: Line) -> str:
    """ "3 companies, one per turn from turn 2"."""
    said = {token.value[0] for token in line.tokens if token.sense is Sense.FIELD}
    spread = "arrives" in said and "arrives_on" not in said and _EACH_TURN.search(line.as_typed)
    return "they do not come one by one: give each its own line and turn" if spread else ""


def _shortfall(line: Line, heads: int) -> str:
    """However a number was read, there must be at least that many of something."""
    if line.kind in TITLES or any(part.is_heading for part in line.parts):
        return ""
    if not heads or has(line.tokens, Sense.IN_ALL):
        return ""  # a count of none, and a total that does not divide, have remarks of their own
    counted = (t for t in line.tokens if t.sense in AMOUNTS and t.taken in ("count", "strength"))
    short = next((token for token in counted if (token.value or 0) > heads), None)
    return f"fewer are made of it than “{short.text}”" if short else ""


def _strays(elements: list[Draft], counts_figures: bool) -> str:
    """A line's one strength is most often meant for its weapons too, and figures are somebody's."""
    if any(isinstance(each, Part) and each.link is Sense.PLUS for each in elements):
        return ""  # "24 figs + MMG"
    sized = [each for each in elements if each.figures is not None]
    if elements[1:] and (stray := next((each for each in sized if not each.name), None)):
        return f"nothing says whose its {stray.figures} figures are"
    weapons = (each for each in elements if each.kit and each.kit.is_weapon and not each.size)
    weapon = next((each for each in weapons if each.figures is None), None)
    men = len(sized) == 1 and not (sized[0].role or sized[0].count or sized[0].figures == 1)
    if counts_figures and weapon and men:
        return f"“{weapon.name}” is given a crew beside its {sized[0].figures} figures"
    return ""


def _unused_words(line: Line, made: list[Draft]) -> str:
    """Each weapon, vehicle and observer that a line names must be among what was made of it."""
    tokens = line.tokens
    if line.kind in TITLES or any(part.is_heading for part in line.parts):
        # A heading may be named for its kit, but what it counts must be somewhere.
        counted = (kit for count, kit in pairwise(tokens) if count.sense is Sense.COUNT)
        own = line.parts[0].tokens if line.parts else tokens
        tokens = [kit for kit in counted if names_a_model([kit]) and kit not in own]
    kits = [draft.kit for draft in made if draft.kit]
    observes = any(draft.role == "observer" for draft in made)
    unused = (
        token
        for token in tokens
        if token.taken not in ("strange", "field")
        if token.text.lower() not in ("armoured", "armored")  # which may only describe
        if (token.sense is Sense.OBSERVER and not observes)
        or (token.sense is Sense.KIT and not _is_among(token.meaning.kit, kits, observes))
    )
    return _not_used(unused)


def _lost_in_a_heading(line: Line, below: Line | None, made: list[Draft]) -> str:
    """A heading may name a model only if vehicles follow."""
    if not (below and line.parts and line.parts[0].is_heading) or below.parts[:1] == []:
        return ""
    kits = (token.meaning.kit for token in line.tokens if token.taken != "note")
    model = next((kit for kit in kits if kit and kit.is_vehicle and not kit.general), None)
    first = below.parts[0]
    follows = first.is_heading or first.role or first.is_vehicle or has(below.tokens, Sense.KIT)
    added = any(draft.is_vehicle and not draft.elements for draft in made)
    return f"it is a heading, and adds no {model.name}" if model and not (follows or added) else ""


def _is_among(named: Kit | None, kits: list[Kit], observes: bool) -> bool:
    if named is None or named.kind in _NO_ELEMENT:
        return True
    if named.name == "Motorcycle" and not kits:
        return True  # a company is named for them, and fights on foot
    if observes and named.general and named.kind in ("field-gun", "mortar"):
        return True  # it is what he observes for
    if named.general and "anti-tank" in named.kind and any("anti-tank" in k.kind for k in kits):
        return True
    if named.is_vehicle:
        return any(kit.is_vehicle for kit in kits)
    mounted = not named.is_hand_held and any(kit.is_vehicle for kit in kits)
    return mounted or any(kit.family == named.family or named.name == "Gun" for kit in kits)


def _not_used(tokens: Iterable[Token]) -> str:
    said = [f"“{text}”" for text in dict.fromkeys(token.text for token in tokens)]
    return f"nothing is made of {listed(said)}" if said else ""
