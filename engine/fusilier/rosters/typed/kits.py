"""Which entry of the catalogue a name means, where it has the words of several."""

import re
from itertools import pairwise

from fusilier.kit import FIGHTING_VEHICLES, SMALLEST_GUN, Kit
from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.tokens import Token, is_a_vehicle
from fusilier.vocabulary import Draft

# What a calibre means when it stands alone, in millimetres.
_MORTARS = (50, 51, 60, 80, 81, 82, 107, 120)
_ANTI_TANK_GUNS = (25, 28, 37, 45, 47, 50, 57)
LARGEST_AIMED_GUN = 100  # mm; a larger one that is only called a gun is artillery
# Other rules' codes, which outrank the name before them: "Azabs, Irr Bw".
_ON_FOOT, _FOOT = ("Bw", "Ps", "Ax", "Sp", "Pk", "Bd", "Wb"), ("fp", "fl", "t", "s")
_ON_TRACKS = {"anti-tank-gun": "Tank destroyer", "anti-aircraft-gun": "Flakpanzer"}


def kit_named(nouns: list[Token], glossary: Glossary) -> Kit | None:
    """A vehicle outranks its gun, and a model its class. Of two models, the last decides."""
    kits, calibre = _kits(nouns), _calibre(nouns)
    if glossary.vocabulary.solitary:
        coded = kits[1:] and nouns[-1].text in _ON_FOOT and all(k.kind in _FOOT for k in kits)
        coded = coded and kits[-2].kind != "t"  # whose code may be their second weapon
        return kits[-1] if coded else glossary.foremost(kits) if kits else None
    vehicles = [kit for kit in kits if kit.is_vehicle]
    if not vehicles:
        return _weapon(nouns, glossary)
    if kits[-1].name == "Car" and kits[-2:-1] and kits[-2].kind != "soft-vehicle":
        return kits[-1]  # a Humber staff car
    tows = "tractor" in nouns[-1].text.lower()
    if tows and vehicles[0].kind in FIGHTING_VEHICLES:
        return kits[-1]  # a Crusader gun tractor
    vehicle = _foremost(vehicles, glossary)
    weapon = _weapon([token for token in nouns if not is_a_vehicle(token)], glossary)
    if not weapon or weapon_on(vehicle, nouns, glossary):
        return vehicle
    if weapon.calibre < SMALLEST_GUN <= vehicle.calibre:
        return vehicle  # "Sherman .50 cal"
    if vehicle.name == "Self-propelled gun" and weapon.kind in _ON_TRACKS:
        vehicle = glossary.entry(_ON_TRACKS[weapon.kind])
    if weapon.is_towed and not weapon.general and vehicle.kind in FIGHTING_VEHICLES:
        barrel = weapon.barrel if vehicle.general else vehicle.barrel
        return vehicle.but(calibre=calibre or weapon.calibre, barrel=barrel)  # "Churchill 6pdr"
    return _of_calibre(vehicle, calibre)


def weapon_on(vehicle: Kit, nouns: list[Token], glossary: Glossary) -> Kit | None:
    """That of "mortar half-track" or "20mm truck". A "6pdr tow" has none."""
    if not vehicle.carries or vehicle.name in ("Tractor", "Wagon", "Morris Quad"):
        return None
    if any(a.sense is Sense.BODY and is_a_vehicle(b) for a, b in pairwise(nouns)):
        return None  # "MG platoon trucks"
    said = [token for token in nouns if not is_a_vehicle(token)]
    weapon = _weapon(said, glossary)
    if not (weapon and weapon.is_weapon) or weapon.is_hand_held:
        return None
    soft, bare = vehicle.kind == "soft-vehicle", not _kits(said)
    if weapon.is_towed:
        return weapon if weapon.kind == "anti-aircraft-gun" or (soft and bare) else None
    return None if soft and weapon.kind == "mortar" else weapon  # a lorry only brings a mortar


def settle_mark(draft: Draft, name: str, glossary: Glossary) -> None:
    """Once all that is said of a vehicle is read, whether it is an element or carries one."""
    if draft.transport:
        settle_mark(draft.transport, draft.transport.name, glossary)
    if draft.kit:
        draft.kit = glossary.variant(draft.kit, name, draft.fields.get("weapon"))
        if draft.kit.mounts and not draft.arms:
            weapon = glossary.entry(draft.kit.mounts)
            draft.arms = [Draft(draft.line, weapon.name, kit=weapon)]


def may_fire_at_tanks(gun: Kit) -> bool:
    return gun.kind == "field-gun" and not gun.general and gun.calibre < LARGEST_AIMED_GUN


def _weapon(nouns: list[Token], glossary: Glossary) -> Kit | None:
    kits, calibre = _kits(nouns), _calibre(nouns)
    if not kits and calibre:
        inches = any(re.match(r"3 ?(?:[\"”″']|in)", token.text) for token in nouns)
        sort = "Mortar" if inches or round(calibre) in _MORTARS else "Gun"
        kits = [glossary.entry("Machine gun" if calibre < SMALLEST_GUN else sort)]
    if not kits:
        return None
    kit = _foremost([kit for kit in kits if kit.name not in ("Gun", "Aircraft")] or kits, glossary)
    if kit.name == "Gun" and calibre > LARGEST_AIMED_GUN:
        kit = glossary.entry("Field gun")
    elif kit.name == "Gun" and calibre in _ANTI_TANK_GUNS:
        kit = glossary.entry("Anti-tank gun")
    if kits[-1].name == "Anti-tank gun" and may_fire_at_tanks(kit):
        kit = kit.but(kind=kits[-1].kind)  # "ZiS-3 AT gun"
    if kit.kind == "medium-machine-gun" and kits[-1].name == "Light machine gun":
        return kit.but(kind=kits[-1].kind)  # "MG 42 LMG"
    if kit.general and any(token.meaning.spelling == "PaK" for token in nouns):  # "5cm PaK"
        paks = (each for each in reversed(glossary.kits) if each.name.startswith("PaK"))
        kit = next((each for each in paks if each.calibre == int(calibre)), kit)
    return _of_calibre(kit, calibre)


def _foremost(kits: list[Kit], glossary: Glossary) -> Kit:
    models = [kit for kit in kits if not kit.general]
    kit = models[-1] if models else glossary.foremost(kits)
    marks = (each for each in models if each.name.startswith(f"{kit.name} "))
    return next(marks, kit)  # "M4 76mm Sherman"


def _of_calibre(kit: Kit, calibre: float) -> Kit:
    return kit.but(calibre=calibre) if calibre and abs(calibre - kit.calibre) > 0.5 else kit


def _kits(nouns: list[Token]) -> list[Kit]:
    return [token.meaning.kit for token in nouns if token.meaning.kit]


def _calibre(nouns: list[Token]) -> float:
    return next((token.value for token in nouns if token.sense is Sense.CALIBRE), 0)
