"""Walks the outline, and hands each unit to the muster with what its headings say of it."""

import re
from itertools import takewhile

from fusilier.kit import TOWED
from fusilier.rosters.assembly import Muster
from fusilier.rosters.typed.boundaries import (
    WHEREABOUTS,
    Fields,
    gathered_by_hq,
    go_with_them,
    graded_apart,
    is_a_whole_force,
    is_left_with_its_observers,
    labelled_like,
    only_follows,
    only_sets,
    only_supports,
    said_of,
    stands_apart,
    strays,
)
from fusilier.rosters.typed.counting import FEWEST_BARE_FIGURES
from fusilier.rosters.typed.elements import Elements, doubt_of_each
from fusilier.rosters.typed.formations import formation
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.inheriting import fill_with_its_kit
from fusilier.rosters.typed.no_units import is_aircraft, is_empty_heading, set_aside
from fusilier.rosters.typed.parts import OF_TANKS, REGIMENT, Part
from fusilier.rosters.typed.tokens import has
from fusilier.vocabulary import Draft, Size

_FIRE_FROM_AFAR = {*TOWED, "self-propelled-gun", "mortar"}
_SHIPS = "naval (?:gun ?)?(?:fire|support)|^HMS|^USS"
_ONE_FOR_A_UNIT = {
    "quality": "quality",
    "arrives": "arrival",
    "arrives_on": "arrival",
    "arrival": "way to arrive",
    "hidden": "hiding place",
    "off_table": "place, on the table or off it",
    "command": "player",
}
_OF_AN_OBSERVER = ("arrives", "arrives_on", "command")  # as they are of his guns
_NOT_SHARED = ("strength", "general")  # a heading does not say these of each thing under it


class Grouping:
    def __init__(self, muster: Muster, last_line: int) -> None:
        self._last_line = last_line  # that lists anything
        self._muster, self._elements = muster, Elements(muster)
        self._vocabulary = muster.lexicon.vocabulary
        self.units: set[int] = set()  # the lines that start one
        self.headings: list[Part] = []  # those that are over units and nothing else

    def add(self, part: Part, given: Fields, times: int = 1) -> None:
        """`given` is what the headings above say of everything under them."""
        if self._only_names_the_whole(part):
            self.headings.append(part)
            return
        if (left := set_aside(part, self._muster)) is not None:
            labels = part.is_heading or any(each.link is Sense.COLON for each in left[:1])
            if left[1:] and labels and part.is_defences:
                left = [Part(part.line, f"{part.name} garrison", parts=left, is_heading=True)]
            for each in left:
                self.add(each, given)
            return
        is_a_ship = part.named(_SHIPS) and part.role != "observer"
        if is_a_ship and (afar := self._muster.glossary.says("off table")):
            part.assume("a ship fires from off the table", **dict([afar]))
        given = said_of(part, given)
        if times > 1:
            part.count = part.copies * times
        part.parts = part.parts or formation(self._muster.glossary, part)
        if not part.parts:
            if part.line:
                self._alone(part, given)
            return
        self._drop_summary(part)
        fill_with_its_kit(part, self._vocabulary.counts_figures)
        if not part.size or part.size is Size.BRIGADE:
            first = part.parts[0]
            over_units = first.is_heading and self._stands_apart(part, first)
            part.only_units = part.only_units or over_units or is_a_whole_force(part)
        inner = (
            gathered_by_hq(part)
            if part.only_units and not self._vocabulary.solitary
            else part.parts
        )
        inner = [each for body in inner for each in (body, *self._let_go(part, body))]
        apart = {each for each in inner if self._stands_apart(part, each)}
        if not self._vocabulary.solitary:
            apart |= labelled_like(part, apart, self._vocabulary.unit_size)
            apart |= graded_apart(part, [each for each in inner if each not in apart], given)
        if inner[1:] and inner[1] not in apart and _is_only_its_hq(inner[0]):
            apart.discard(inner[0])
        if part.is_heading and only_sets(part) and len(inner) - len(apart) == 1:
            apart = set(inner)  # so that it goes by its own name
        if is_left_with_its_observers(part, inner, apart):
            apart = set(inner)
        kept = [each for each in inner if each not in apart]
        shared = given | {name: v for name, v in part.fields.items() if name not in _NOT_SHARED}
        copies = part.copies
        if doubt := doubt_of_each(part):
            part.doubts.append(doubt)
        if kept:
            part.fields, part.parts = dict(shared), kept  # its elements will add to these
            self._unit(part)
        elif part.figures and part.is_small and all(map(is_aircraft, apart)):
            part.parts = []
            self._alone(part, given)
        elif part.line:
            self.headings.append(part)
        for each in inner:
            if each in apart:
                if not (kept or each.name or each.parts or self._vocabulary.solitary):
                    each.name = part.name
                elif part.size and _is_only_its_hq(each) and len(each.tokens) == 1:
                    # A card that says only "HQ" tells nobody whose it is.
                    each.name = f"{part.name} {each.name}"
                self.add(each, given | self._shared(shared, part, each) if kept else shared, copies)

    def _let_go(self, unit: Part, body: Part) -> list[Part]:
        """Take out of a body what would hide or delay the whole of the unit that it is in."""
        if unit.only_units or self._vocabulary.solitary:
            return []
        listed = body.parts
        gone = [each for inner in listed for each in self._let_go(body, inner)]
        astray = strays(body, self._vocabulary)
        if astray and go_with_them(body, astray):
            astray = []
        taken = set(astray)
        body.parts = [each for each in listed if each not in taken]
        if astray and self._stands_apart(unit, body):
            body.parts = [*listed, *gone]
            return []
        for each in astray + gone:
            each.fields = self._shared(said_of(each, body.fields), body, each) | each.fields
            each.count = each.copies * body.copies if body.copies > 1 else each.count
        return astray + gone

    def _only_names_the_whole(self, part: Part) -> bool:
        """As a title does, and a division that is named beside the troops that are from it."""
        if not 0 < part.line < self._last_line or part.parts or part.is_sized or part.order:
            return False
        if part.size is Size.BRIGADE and (part.on_foot or part.kit):
            return True
        return is_empty_heading(part) and not self._muster.units

    def _shared(self, given: Fields, unit: Part, part: Part) -> Fields:
        """What a unit says of itself and also of one that is taken out of it."""
        within = not part.is_heading or (unit.size or 0) > self._vocabulary.unit_size
        within = within or (part.depth > unit.depth and part.is_small)
        within = within and not only_follows(unit, part)
        kept = (
            (*WHEREABOUTS, "arrives_on", "quality", "dug_in", "position")
            if within
            else ("command",)
        )
        own = ("quality",) if only_supports(unit, part) else ()
        return {name: value for name, value in given.items() if name in kept and name not in own}

    def _alone(self, part: Part, given: Fields) -> None:
        self._elements.settle(part)
        part.fields = given | part.fields
        self.units.add(part.line)
        _off_table(self._muster.add_alone(part))

    def _unit(self, unit: Part) -> None:
        self.units.add(unit.line)
        self._muster.units.append(unit)
        troops = [each for each in unit.parts if each.role != "observer"]
        if only_sets(unit) and len(troops) == 1 < len(unit.parts):
            unit.name = troops[0].name  # and not "Off table"
        if len(unit.parts) == 1:
            unit.name = unit.name or unit.parts[0].name
        unit.name = unit.name or ("Group" if has(unit.tokens[-1:], Sense.COUNT) else unit.text)
        if unit.copies > 1:
            unit.assume(f"taken {unit.copies} times over")
        elif unit.size and has(unit.tokens[:1], Sense.EACH) and unit.text.lower()[:4] == "each":
            unit.doubts.append("it is taken once: say how many there are")
        elif unit.each and re.search(r"\d,? (?:and|&) \d", unit.name):
            unit.doubts.append("it names several, and is taken once: give its count")
        if unit.is_heading:
            _name_in_full(unit)
        elements = self._elements.of(unit)
        for name, what in _ONE_FOR_A_UNIT.items():
            given = [element for element in elements if name in element.fields]
            lines = {element.line for element in given if not element.is_a_share}
            others = any(e.line not in lines and name not in e.fields for e in elements)
            later = elements[elements.index(given[-1]) + 1 :] if lines else []
            others = others or any(each.is_sized and each.is_body for each in later)
            if others and name == "arrival" and all(name in each.implied for each in given):
                _land_with_the_rest(given, unit)
            elif given and name not in unit.fields and others:
                said = f"a unit has one {what}, so this one's is given to all of {unit.name}"
                next((each for each in given if each.is_known), unit).doubts.append(said)
        if _is_only_its_model(unit, elements):
            elements[0].doubts.append(f"it is the only vehicle of {unit.name}: give its count")
        if lacked := _lacks(unit, elements):
            unit.doubts.append(f"it is named for {lacked}, and none is listed in it")
        if self._vocabulary.counts_figures and (hq := _hq_among_tanks(elements)):
            hq.doubts.append("it is taken as men on foot: name its tank, if it has one")
        if self._vocabulary.counts_figures and (tanks := _tanks_after_infantry(unit)):
            tanks.assume(f"it shares the card of {unit.name}: mark it Unit if it has its own")
        watching = self._on_the_table(unit, elements)
        for element in (each for each in elements if each not in watching):
            self._muster.add(unit, element)
        for observer in watching:
            observer.assume("a unit of its own, on the table")
            observer.count = observer.copies * unit.copies
            shared = {name: v for name, v in unit.fields.items() if name in _OF_AN_OBSERVER}
            observer.fields = shared | observer.fields
            self._muster.add_alone(observer)
        _off_table(unit)

    def _on_the_table(self, unit: Part, elements: list[Part]) -> list[Part]:
        """The observers of guns that are off it. A game of figures gives them cards itself."""
        afar = unit.fields.get("off_table") and not self._vocabulary.counts_figures
        fires = any(each.kit and each.kit.kind in _FIRE_FROM_AFAR for each in elements)
        return [each for each in elements if each.role == "observer"] if afar and fires else []

    def _drop_summary(self, part: Part) -> None:
        """In "1st Bn (4 companies)", over the lines that list them, the four are not added."""
        said = [each for each in part.parts if each.line == part.line]
        if not part.is_heading or len(said) == len(part.parts):
            return
        has_tanks = part.is_armour and any(e.is_armour and e.line != part.line for e in part.parts)
        for each in said:
            general = each.kit is None or (each.kit.general and not has(each.tokens, Sense.CALIBRE))
            bodies = has_tanks and each.plural and not (each.kit or each.on_foot)
            sums_up = each.link in (Sense.OPEN, Sense.DASH) or each.named("^units$") or bodies
            listed = each.figures is not None or each.parts or each.transport or each.named("^CO$")
            if sums_up and general and not listed:
                part.parts.remove(each)
                below = [e for e in part.parts if e.line != part.line]
                if each.count in (sum(e.copies for e in below), sum(not e.role for e in below)):
                    part.assume(f"“{each.text}” is a total, and is not added")
                    continue
                part.unread.append(each.text)
                each.mark("strange")

    def _stands_apart(self, holder: Part, part: Part) -> bool:
        return stands_apart(holder, part, self._vocabulary, self._has_template)

    def _has_template(self, part: Part) -> bool:
        return bool(formation(self._muster.glossary, part))


def _land_with_the_rest(elements: list[Part], unit: Part) -> None:
    """One that is called a glider battery does not bring its whole battalion in by glider."""
    for each in elements:
        del each.fields["arrival"]
        each.doubts.append(f"a unit has one way to arrive, so it comes as {unit.name} does")


def _is_only_its_hq(part: Part) -> bool:
    """As "Brigade HQ (Crusader)" is, over the brigade's own elements."""
    return (
        part.is_hq
        and bool(part.parts)
        and not (part.is_heading or part.order or part.fields or part.figures)
    )


def _lacks(unit: Part, elements: list[Part]) -> str:
    """What a unit's name promises, where only its attachments seem to be listed."""
    if not unit.size or unit.size is Size.SECTION or has(unit.tokens, Sense.BRANCH, Sense.HQ):
        return ""
    kits = [each.kit for each in elements if each.kit]
    if unit.kit and unit.is_vehicle and not unit.kit.general:
        models = " ".join(f"{kit.name} {kit.also}" for kit in kits if kit.is_vehicle)
        like = not models or unit.kit.name.split()[0] in models or "/" in unit.name
        return "" if like else f"the {unit.kit.name}"
    if unit.kit and unit.is_heading and not any(each.figures for each in elements):
        towed = unit.kit.kind == "tank-destroyer" and kits  # as many of them were
        if unit.is_armour and not (towed or any(kit.is_vehicle for kit in kits)):
            return "vehicles"
        return "guns" if unit.kit.is_towed and not kits else ""
    attached = all(map(_is_attached, elements))
    afoot = unit.on_foot and unit.is_small and unit.is_heading and not unit.is_stressed
    tanks = afoot and all(each.is_armour and not each.kit.carries for each in elements if each.kit)
    named = unit.named("infantry|rifle") or (tanks and unit.named("engineers?|pioneers?|sappers?"))
    return "infantry" if attached and named and not unit.kit else ""


def _is_only_its_model(unit: Part, elements: list[Part]) -> bool:
    """As "7th Tank Regiment: Sherman" may say what it has, and not how many."""
    if len(elements) != 1 or not unit.named(f"{REGIMENT}|battalion|bt?n|abteilung|abt"):
        return False
    (tank,) = elements
    bare = not (tank.is_sized or tank.role or tank.size or unit.role)
    return bare and tank.is_armour and tank.line == unit.line


def _hq_among_tanks(elements: list[Part]) -> Part | None:
    """That of "A Sqn: HQ + 3 Shermans", and the two of "A Sqn: 2 + 1 Firefly"."""
    hq, *others = elements or [Part(0)]
    few = hq.named(OF_TANKS) and 0 < (hq.figures or 0) < FEWEST_BARE_FIGURES
    bare = (few or (hq.is_hq and not hq.is_sized)) and not (hq.kit or hq.transport or hq.order)
    return hq if bare and others and all(each.is_armour for each in others) else None


def _tanks_after_infantry(unit: Part) -> Part | None:
    """The first of the tanks that end a battalion's lines, if no indent says that they are its."""
    tanks = list(takewhile(lambda each: _is_a_loose_tank(unit, each), reversed(unit.parts)))
    infantry = unit.size is Size.BATTALION and any(
        each.size is Size.COMPANY and not (each.kit or each.parts) for each in unit.parts
    )
    return tanks[-1] if infantry and sum(each.copies for each in tanks) > 1 else None


def _is_a_loose_tank(unit: Part, part: Part) -> bool:
    level = part.line != unit.line and part.link is None and part.depth <= unit.depth
    tank = part.kit is not None and part.kit.kind == "tank" and not part.is_body
    return level and tank and not part.order


def _is_attached(element: Part) -> bool:
    if element.kit:
        return element.kit.kind not in ("small-arm", "light-machine-gun")
    return element.role == "observer" or bool(element.named("sniper|medic"))


def _off_table(unit: Draft) -> None:
    """Guns fire from off the table. Tanks and infantry only wait there."""
    kinds = {each.kit.kind if each.kit else "foot" for each in unit.elements if not each.role}
    if not unit.fields.get("off_table") or not kinds or kinds & _FIRE_FROM_AFAR:
        return
    if unit.fields.keys() & {"arrives", "arrives_on"}:
        del unit.fields["off_table"]
    else:
        unit.doubts.append("it stays off the table; write “arrives turn 3” if it comes on")


def _name_in_full(unit: Part) -> None:
    """A heading's proper names are part of its name: "1st Battalion, Royal Scots"."""
    for note in unit.unread[:]:
        if (
            all(word[0].isupper() or word[0].isdigit() for word in note.split())
            and note[:1].isalpha()
        ):
            unit.assume(f"“{note}” is taken as more of its name")
            unit.name = f"{unit.name}, {note}"
            unit.unread.remove(note)
