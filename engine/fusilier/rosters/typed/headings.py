"""Whether a line is a heading over the next."""

import re
from dataclasses import dataclass
from itertools import pairwise

from fusilier.kit import Kit
from fusilier.rosters.typed.ancients.commands import is_a_command
from fusilier.rosters.typed.bodies import are_of_one_sort
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.for_all import is_said_of_all, names_them_all
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import Line
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.tokens import RATINGS, has, largest_body, names_a_model, sets
from fusilier.vocabulary import Size

LONGEST_HEADING = 12  # words
_OF_ITS_SORT = {
    "field-gun": ("field-gun", "self-propelled-gun"),
    "mortar": ("self-propelled-gun",),  # as the Soviets called their rockets
    "anti-tank-gun": ("anti-tank-gun", "tank-destroyer"),
    "anti-aircraft-gun": ("anti-aircraft-gun", "anti-aircraft-vehicle"),
}
_AN_ARM = "flak$|^(?:anti.?tank|anti.?aircraft|A/?[AT])$"
_SPECIALISTS = "adjutant|medic|sniper|commissar"  # who are no part of the section listed before


@dataclass(frozen=True)
class Layout:
    """What is about a line."""

    solitary: bool  # every entry of the game is a whole unit
    counts_figures: bool  # and not stands
    spaced: bool  # a blank line stands between all lines, and so means nothing
    above: Line | None
    under: Line | None  # the heading that is open

    def heads(self, line: Line, after: Line) -> bool:
        part, below = line.parts[0], after.parts[0]
        if line.order == "element" or after.order == "unit" or line.heads_nothing:
            return False
        if line.is_a_row and not (line.order or after.order):
            return after.is_a_row and _is_a_heading_row(line, after)
        afterthought = self.above is not None and self.above.number == line.number
        if (
            afterthought
            and line.is_bulleted
            and after.depth <= line.depth
            and after.number > line.number
        ):
            return False  # it only ends an item
        alike = self.above is not None and self.above.parts[-1].size is part.size
        if alike and part.is_lettered and part.is_small and is_said_of_all(below):
            return False
        if names_them_all(below) and are_of_one_sort(part, below):
            return False
        own = after.listing or (after.has_a_stop and "arrives" in below.fields)
        if line.listing and own and line.has_a_stop and not _says_each(after):
            return False  # they are two sentences
        if self.solitary:
            set_off = line.stressed or after.depth > line.depth or bool(line.order)
            if line.text.lower() == "mounted":
                return True
            troops = part.kit or "weapon" in part.fields
            if troops and sum(token.sense is Sense.UNKEPT for token in line.tokens) > 2:
                return False  # it has a row of ratings, whatever is set under it
            named = not troops and (part.is_body or line.after_gap or self.above is None)
            if line.stressed and not part.parts and has(line.tokens, Sense.EACH):
                return True  # "Two legions, each of:"
            named = (named and not _are_two_units(part, below)) or is_a_command(part)
            return not (part.is_sized or part.parts or "type" in part.fields) and (set_off or named)
        outdented = self.under is not None and line.depth < self.under.depth == after.depth
        if part.is_counted and outdented and (part.size or 0) <= (below.size or Size.COMPANY):
            return False  # it is the headings that are bulleted
        if part.is_sized and Size.ANY < (part.size or 0) < (below.size or 0) and not line.order:
            return False  # a squad holds no companies, however they are indented
        if part.is_sized and part.kit and after.after_gap and not (self.spaced or line.stressed):
            return line.order == "unit" and after.depth > line.depth
        if after.depth > line.depth or line.order == "unit":
            return not (line.order and part.is_sized and after.depth <= line.depth)
        if part.is_defences and below.is_figures and not part.is_sized:
            return not (part.parts or after.after_gap)
        if line.opens and below.role in ("hq", "commander") and _is_only_a_name(part):
            return True
        ended = after.after_gap or after.depth < line.depth or below.size is part.size
        awaits = part.is_body and part.figures is None and not (ended and _rates_each(line))
        each = _says_each(after) or (part.each and awaits)
        several = part.copies > 1 or (alike and bool(part.size) and _says_each(after))
        if (line.stressed or (several and each)) and not part.parts:
            return True
        if 0 < line.depth == after.depth and _is_one_element(part) and not below.is_figures:
            return False  # they are two items of one list
        if (
            line.is_bulleted
            and line.depth == after.depth
            and part.is_hq
            and below.kit
            and below.kit.is_weapon
        ):
            return False
        if after.after_gap and not line.after_gap and not self.spaced:
            regiment = part.size is Size.REGIMENT and _is_only_a_name(part) and not self.under
            bare = _is_only_a_name(part) and not (part.kit or self.under)
            its_hq = bare and below.is_hq and largest_body(below.tokens) == part.size
            return its_hq or (regiment and below.size is Size.BATTALION and below.is_lettered)
        apart = after.after_gap and not self.spaced
        if apart and part.is_small and names_a_model(part.tokens) and below.size:
            return False  # a "25pdr battery" by itself
        if after.depth < line.depth and not (line.after_gap and self.above is None):
            return line.after_gap and part.can_hold and not (part.is_sized or part.people)
        if part.parts:
            return (self.spaced or not after.after_gap) and _goes_on_below(line, after)
        if part.is_sized:
            return _heads_though_sized(line, part, below)
        priced = has(line.tokens, Sense.COST) and has(after.tokens, Sense.COST)
        if priced and not part.is_body:
            return False  # each is an entry, though this one is not known
        return self._heads_by_its_words(line, part, below)

    def _heads_by_its_words(self, line: Line, part: Part, below: Part) -> bool:
        """With no indent, colon or number to go by."""
        opens = line.after_gap and not self.spaced
        listed = self.under is not None and line.depth > self.under.depth
        if line.is_bulleted and not self.under and not part.is_designated:
            listed, opens = True, opens and not part.kit
        apart = below.role == "observer" or (below.named(_SPECIALISTS) and not part.role)
        men = below.is_figures or (below.people and not apart)
        if (
            not part.can_hold
            or part.is_leader
            or (part.people and not part.plural and not below.is_figures)
            or part.arms
            or part.transport
            or part.like is not None
            or len(line.tokens) > 2 * LONGEST_HEADING
        ):
            return False
        if not listed and _names_its_sort(part, below):
            return True
        if part.named(r"^team \w+$") and below.is_armour:
            return not listed  # a player's tanks, and no few men
        if part.role and part.size is None:
            under = self.under.parts[0] if self.under else Part(0)
            armoured = under.is_vehicle or (under.named("armou?red") and not under.on_foot)
            if part.is_hq and armoured and below.is_vehicle and below.count == 1:
                return True  # a tank regiment's HQ, over its tank
            return men or (opens and part.is_hq and not (below.is_body or below.parts))
        sort = part.size and part.plural and not (part.kit or part.on_foot)
        if sort and (below.count is not None or below.parts) and not listed:
            return True  # "Fighting platoons", over some
        if part.size and part.plural and below.size is part.size and below.count is not None:
            return not listed  # "Rifle Companies", over three of them
        if part.size:
            if below.is_hq and below.size is part.size and not (listed or part.role):
                return True  # "Rifle Company", over "1 x Company HQ"
            if not below.is_smaller_than(part):
                return False
            opens = opens and (part.size is not Size.SECTION or not (below.kit or apart))
            if (men and (below.is_figures or not part.kit)) or opens or part.size >= Size.BATTALION:
                return True
            above = self.above.parts[-1] if self.above else None
            sibling = (
                above
                and above.size == part.size
                and not (
                    above.is_heading or above.parts or above.is_sized or above.like is not None
                )
                and not (part.named("support|weapons") and below.kit and below.kit.is_weapon)
            )
            if part.size is Size.SECTION or not below.is_thing or sibling:
                return False
            if part.kit and below.kit and not _are_akin(part.kit, below.kit):
                return False
            if below.is_body:
                return not listed and (below.size is not Size.ANY or not part.kit)
            if part.kit:
                alike = below.kit is not None and part.is_vehicle == below.is_vehicle
                return alike and (below.is_sized or not listed)
            # "Motor Company", over "3 x Infantry"
            afoot = below.on_foot or below.named("^rifles?$")
            stands = bool(afoot) and below.count is not None and not self.counts_figures
            return (stands or not part.on_foot) and not listed
        if part.kit or part.on_foot:  # only an arm, such as "Artillery"
            same = part.is_vehicle == below.is_vehicle and bool(part.kit) == bool(below.kit)
            designated = line.text[0].isdigit() and line.tokens[0].sense is not Sense.CALIBRE
            designated = designated or (bool(line.camp) and has(line.tokens, Sense.DESIGNATION))
            if _is_a_regiment(part, below):
                return not listed
            if part.size is Size.ANY or part.people:
                tanks = part.is_vehicle and below.is_vehicle and not listed  # "Tank Group"
                regiment = part.is_designated and below.is_small  # "307th Engineers"
                return men or opens or tanks or regiment or self.above is None
            if part.kit and part.kit.carries and below.kit and not below.kit.carries:
                return False  # "Carrier transport" holds no armoured car
            branch = part.on_foot or part.is_branch
            leads_to = opens or bool(line.camp) or same or below.count is not None
            return designated or (branch and not listed and leads_to and not below.is_vague)
        return not listed and len(part.name.split()) <= LONGEST_HEADING and part.number is None


def _is_a_heading_row(row: Line, after: Line) -> bool:
    """One of a table's starts its unit's column, or names a body and gives no number."""
    numbered = has(row.tokens[1:], *AMOUNTS) or any(sets(t, *RATINGS) for t in row.tokens)
    named = row.parts[0].is_designated or (row.parts[0].size or 0) >= Size.BATTALION
    return after.depth > row.depth or (named and not (numbered or row.parts[0].is_counted))


def _are_two_units(part: Part, below: Part) -> bool:
    """As "Uruk Infantry" and "Lagash Infantry" are."""
    alike = part.name.split()[-1:] == below.name.split()[-1:]
    return alike and part.on_foot and bool(part.strange) and not below.is_sized


def _names_its_sort(part: Part, below: Part) -> bool:
    """As "Artillery Group" does over some guns, and "AT Battery" over tank destroyers."""
    guns = below.count and below.named("^guns?$")
    if guns and part.size and part.is_armour and not part.named("tanks?"):
        return True  # "Priest Battery"
    if not (part.kit and part.kit.general and below.kit and below.is_sized) or part.has_calibre:
        return False
    if part.kit.kind == "mortar" and below.kit.barrel:
        return False
    named = part.size is not None or bool(part.named(_AN_ARM))
    return named and not below.is_body and below.kit.kind in _OF_ITS_SORT.get(part.kit.kind, ())


def _is_a_regiment(part: Part, below: Part) -> bool:
    """As "10th Marines" is over a gun, and "CCA 2nd Armored" over tanks."""
    numbered = any(re.fullmatch(r"\d+(?:st|nd|rd|th)", token.text) for token in part.tokens)
    if not (numbered and below.kit and below.is_sized):
        return False
    return (
        bool(part.named("armou?red$")) if below.is_vehicle else part.plural and below.kit.is_towed
    )


def _is_only_a_name(part: Part) -> bool:
    listed = part.is_sized or part.parts or part.role or part.is_leader or part.transport
    titled = part.size is not None or part.named(r"\w+ rifles$")  # "Regina Rifles"
    return not listed and part.like is None and (part.kit is None or bool(titled))


def _goes_on_below(line: Line, after: Line) -> bool:
    """Whether a body that lists some parts on its own line has more on the next."""
    part, below = line.parts[0], after.parts[0]
    if part.is_vehicle and not part.is_body:
        return False
    if line.is_bulleted and after.depth == line.depth and not part.parts[0].role:
        return False  # they are two items of one list
    if below.calls and part.parts[0].is_vehicle:
        return False  # the guns' observer is none of the tanks'
    men = below.figures is not None and not (below.kit or below.role)
    afoot = below.on_foot or (men and part.parts[0].is_sized)
    if part.parts[0].is_armour and afoot and has(after.tokens, Sense.COLON):
        return False  # "Royal Engineers: 6 figs" are none of the yeomanry's
    numbered = part.bare_count and part.bare_count.text.isdecimal()
    if part.count == 1 and not numbered and below.count is not None:
        return False  # they are two counted entries
    smaller = (below.size or 0) < (part.size or Size.BRIGADE) and not after.leads_in
    large = line.leads_in or (part.size or 0) >= Size.BATTALION
    begun = line.leads_in or part.parts[0].role or below.is_hq or not below.parts
    broken_off = line.tokens[-1].sense in (Sense.COMMA, Sense.AND)
    support = below.kit is not None and below.kit.is_weapon and below.crew and not below.size
    its_own = broken_off or (support and not part.count and part.parts[0].role is not None)
    return large and smaller and (its_own or (len(part.parts) == 1 and bool(begun)))


def _heads_though_sized(line: Line, part: Part, below: Part) -> bool:
    empty = part.is_small and part.figures is None
    if empty and below.is_figures:
        return True  # "2 platoons", over "10 men"
    if part.bare_count and part.name.isupper() and not part.is_known and line.after_gap:
        return True  # "4 CLY"
    if empty and below.is_leader and not (part.kit or below.is_hq):
        counts = (token.text for token in part.tokens if token.sense is Sense.COUNT)
        one_by_one = any(re.search(r"\b(?:to|and)\b", text) for text in counts)
        return line.after_gap or part.each or one_by_one
    large = (part.size or 0) >= Size.BATTALION or not part.is_known
    opens = below.role in ("hq", "commander") and (part.size or part.bare_count) is not None
    totalled = part.count is None and not part.is_small and below.is_small and not below.role
    return large and (opens or totalled)


def _are_akin(heading: Kit, kit: Kit) -> bool:
    """Whether a platoon that is named for the one could be made of the other."""
    light = heading.is_hand_held or kit.is_hand_held
    return heading.is_vehicle or kit.is_vehicle or light or heading.family == kit.family


def _says_each(line: Line) -> bool:
    """ "Each has three companies" and "Each: 3 Shermans"."""
    return (line.leads_in or has(line.tokens[1:2], Sense.COLON)) and has(
        line.tokens[:1], Sense.EACH
    )


def _rates_each(line: Line) -> bool:
    """As "3 rifle platoons, each R3 FP5" does, which awaits nothing more."""
    return any(a.sense is Sense.EACH and b.sense is Sense.FIELD for a, b in pairwise(line.tokens))


def _is_one_element(part: Part) -> bool:
    return part.is_known and part.size in (None, Size.SECTION) and not part.is_hq
