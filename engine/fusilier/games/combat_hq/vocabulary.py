"""How Combat HQ lists are written. What they leave out comes from the templates."""

import re
from typing import Any

from fusilier.games.combat_hq.model.units import Formation, Unit
from fusilier.kit import HAND_HELD_ANTI_TANK, SMALLEST_GUN, Kit
from fusilier.storage.files import shipped
from fusilier.vocabulary import Draft, Tally, Vocabulary

# The template that is this very vehicle, for each of the catalogue's names.
_OWN = {
    **dict.fromkeys(("StuG III", "StuG IV"), "StuG III battery"),
    "Sherman": "M4 Sherman platoon",
    **dict.fromkeys(("Panzer IV", "Panzer IV G"), "Panzer IV platoon"),
    **dict.fromkeys(("A9", "A10", "A13", "Crusader"), "A13 cruiser troop"),
    **dict.fromkeys(("A9 CS", "A10 CS", "Crusader CS"), "A13 cruiser troop"),
    **dict.fromkeys(("Vickers Mk VI", "Light tank"), "Mk VIb light troop"),
    **dict.fromkeys(("M11/39", "M13/40"), "M11/39 platoon"),
    **dict.fromkeys(("CV-35", "Tankette"), "CV-35 platoon"),
    "Lorry": "Lorry",
}
_BY_KIND = {
    "infantry": "Infantry company",
    "armour": "Panzer IV platoon",
    "soft-vehicle": "Lorry",
    "gun": "Anti-tank gun",
    "mortar": "Mortar",
    "artillery": "Off-table battery",
}
_BY_CLASS = {"soft-vehicle": "soft-vehicle", "mortar": "mortar", "field-gun": "artillery"}
_FIGURES = {"reaction": "Reaction", "firepower": "Firepower", "anti_tank": "Anti-tank"}
_IN_A_ROW = re.compile(r"([2-9])/(1?\d)(?:/(1?\d))?")  # and no scale or date


def _complete(formations: list[Draft]) -> list[Draft]:
    units = shipped("templates/combat-hq.toml")["units"]
    templates = {formation["name"]: formation["elements"][0] for formation in units}
    for formation in formations:
        for unit in formation.elements:
            unit.doubt_unless_counted()
            _take_its_row(unit)
            if unit.kit and _only_bombards(unit.kit, formation):
                unit.assume("taken as artillery", kind="artillery")
            if unit.kit and unit.kit.kind in HAND_HELD_ANTI_TANK and "anti_tank" not in unit.fields:
                unit.doubts.append("it has no anti-tank dice until you give them, as in “AT 4”")
            for each in filter(None, (unit, unit.transport)):
                _rate(each, templates)
    return formations


def _take_its_row(unit: Draft) -> None:
    """ "6/7/8" gives its three figures. A vehicle with only machine guns has two."""
    row = next(filter(None, map(_IN_A_ROW.fullmatch, unit.unread)), None)
    if row and (row[3] or unit.is_vehicle) and not unit.fields.keys() & _FIGURES.keys():
        unit.unread.remove(row[0])
        dice = {field: int(each or 0) for field, each in zip(_FIGURES, row.groups(), strict=True)}
        unit.assume(f"“{row[0]}” is taken as Reaction, Firepower and anti-tank", **dice)


def _only_bombards(gun: Kit, formation: Draft) -> bool:
    off_table = bool(formation.fields.get("off_table"))
    if gun.kind == "self-propelled-gun":
        return off_table or not gun.barrel  # rockets have none
    return off_table and gun.name == "Gun"


def _rate(unit: Draft, templates: dict[str, dict[str, Any]]) -> None:
    fields, rated = unit.fields, unit.fields.keys() & {"kind", *_FIGURES}
    if not (unit.is_known or rated):
        return
    like = templates[_nearest(unit.kit)]
    if "kind" in fields and like.get("kind", "infantry") != fields["kind"]:
        like = templates[_BY_KIND[str(fields["kind"])]]
    if "kind" not in fields:
        unit.doubt_unless_on_foot()
    fields.setdefault("strength", 1 if unit.crew or unit.figures is None else unit.figures)
    kind = like.get("kind", "infantry")
    unit.assume(f"taken as {kind.replace('-', ' ')}", kind=kind)
    missing = {field: like.get(field, 0) for field in _FIGURES if field not in fields}
    if {"reaction", "firepower"} & missing.keys() or missing.get("anti_tank"):
        said = ", ".join(f"{_FIGURES[field]} {dice}" for field, dice in missing.items())
        unit.stand_in(said, "stand_in", **missing)
    for field in ("fast", "reliability"):
        if unit.kit and unit.kit.name in _OWN and field in like:
            said = "fast" if field == "fast" else f"{like[field]} reliability"
            unit.assume(said, **{field: like[field]})
    for weapon in unit.arms:
        unit.assume(f"{weapon.name} adds nothing to its dice")
    if unit.rounds and kind in ("mortar", "artillery"):
        fields.setdefault("strikes", unit.rounds)
    elif unit.rounds:
        unit.assume("its rounds are not counted")


def _nearest(kit: Kit | None) -> str:
    if kit is None:
        return "Infantry company"
    if kit.name in _OWN:
        return _OWN[kit.name]
    if kit.kind in _BY_CLASS:
        return _BY_KIND[_BY_CLASS[kit.kind]]
    if not kit.is_vehicle:
        return _BY_KIND["gun" if kit.is_towed else "infantry"]
    if kit.calibre < SMALLEST_GUN:
        return "CV-35 platoon"
    if kit.calibre < 57:
        return "M11/39 platoon"
    return (
        "StuG III battery"
        if kit.kind == "tank-destroyer" or kit.tonnes > 35
        else _BY_KIND["armour"]
    )


def _tally(_formation: Formation, unit: Unit) -> Tally:
    noun = "soft-skin" if unit.kind == "soft-vehicle" else unit.kind
    return Tally(1, noun, f"{noun}s" if noun in ("soft-skin", "gun", "mortar") else noun)


VOCABULARY = Vocabulary(
    example=(
        "7th Armoured\nCommand Dice 6, army morale 15\n\nA Squadron\n"
        "  3 x A13 (reaction 4, FP 5, AT 7, fast)\n\nMotor Company\n  3 x Infantry\n"
    ),
    aliases={
        "army_morale": "army morale points, morale points, morale",
        "command_dice": "CD, dice, cmd dice",
        "staff_orders": "staff order",
        "reaction": "r, react",
        "cohesion": "coh",
    },
    choices={
        "kind": {
            "infantry": "inf, foot",
            "armour": "armor, tank, AFV",
            "soft-vehicle": "soft, soft-skin, lorry, lorries, truck, jeep, transport",
        },
        "reliability": {
            "poor": "unreliable, poor reliability",
            "average": "average reliability, avg reliability",
            "good": "reliable, good reliability",
        },
    },
    unkept="leader, leaders, MG only, machine gun only, Rally Dice, Artillery Response Dice",
    complete=_complete,
    tally=_tally,
    telltales=("Staff Orders",),
)
