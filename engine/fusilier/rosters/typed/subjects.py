"""The entries that a sentence means by "the tanks", "the infantry" or "A Coy"."""

from fusilier.kit import FIGHTING_VEHICLES, Kit
from fusilier.rosters.lexicon import squash
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import Line
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.references import all_parts
from fusilier.rosters.typed.tokens import Token, has


def meant(name: list[Token], sides: list[list[Line]]) -> list[Part]:
    """The entries of that name or sort. None if both sides have some."""
    found = [
        [part for line in side for _, part in all_parts(line.parts) if _is_meant(name, part)]
        for side in sides
    ]
    found = [parts for parts in found if parts]
    return found[0] if len(found) == 1 else []


def _is_meant(name: list[Token], part: Part) -> bool:
    called = squash(" ".join(token.text for token in name))
    if called == "vehicles":
        return part.is_vehicle
    if called == "gunners":
        return part.kit is not None and part.kit.is_towed
    if called == "infantry":
        light = part.kit is not None and part.kit.is_weapon and not part.kit.is_towed
        return light or (not part.kit and (part.on_foot or part.figures is not None))
    if len(name) == 1 and (sort := name[0].meaning.kit):
        if not (sort.is_vehicle or sort.is_weapon):  # the slingers are not all the skirmishers
            return any(token.meaning.spelling == name[0].meaning.spelling for token in part.tokens)
        return part.kit is not None and _is_such(part.kit, sort)
    last = squash(part.name.rpartition(" ")[2]) if has(name, Sense.TROOPS) else ""
    return bool(called) and bool({squash(part.name), last} & {called, called.removesuffix("s")})


def _is_such(kit: Kit, sort: Kit) -> bool:
    if not sort.general:
        return sort.name in (kit.name, kit.model)
    if sort.name == "Tank":
        return kit.kind in FIGHTING_VEHICLES and kit.kind != "armoured-car"
    return kit.is_towed if sort.name == "Gun" else kit.kind == sort.kind
