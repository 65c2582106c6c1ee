"""How Fire + Steel lists are written, and where the catalogue's names stand in its tables."""

from collections.abc import Iterator

from fusilier.games.fire_and_steel.model.units import KINDS, Kind, Piece, Platoon
from fusilier.kit import HAND_HELD_ANTI_TANK, SMALLEST_GUN, Kit
from fusilier.vocabulary import Draft, Tally, Vocabulary

# A name in the catalogue: its row of the armour table, and of the penetration table.
_ROWS: dict[str, tuple[str | None, str | None]] = {
    "Sherman": ("Sherman", "75mm M3"),
    "Sherman 76": ("Sherman", "76mm M1A2"),
    "Firefly": ("Firefly", "17pdr/77mm"),
    "Stuart": ("Stuart", "37mm"),
    "Churchill": ("Churchill", "QF 75mm"),
    "Churchill Crocodile": ("Churchill", "QF 75mm"),
    "Cromwell": (None, "QF 75mm"),
    **dict.fromkeys(("Comet", "Challenger", "Achilles", "Archer"), (None, "17pdr/77mm")),
    **dict.fromkeys(("Hellcat", "M10"), (None, "76mm M1A2")),
    **dict.fromkeys(("Greyhound", "Staghound"), (None, "37mm")),
    **dict.fromkeys(("Panzer III", "Panzer III J"), ("PzKwIII j", "50mm L/60")),
    "Panzer III N": ("PzKwIII j", "75mm L/24"),
    "Panzer IV D": ("PzKwIV f1-g", "75mm L/24"),
    "Panzer IV G": ("PzKwIV f1-g", "75mm L/43"),
    "Panzer IV": ("PzKwIV h-j", "75mm L/48"),
    "Panther": ("Panther", "75mm L/70"),
    "Tiger I": ("Tiger I", "88mm L/56"),
    **dict.fromkeys(("Tiger II", "Jagdpanther", "Nashorn", "Elefant"), (None, "88mm L/71")),
    **dict.fromkeys(("Hetzer", "Jagdpanzer IV", "StuG IV"), (None, "75mm L/48")),
    "StuG III D": ("StuG III D", "75mm L/24"),
    "StuG III": ("StuG III G", "75mm L/48"),
    **dict.fromkeys(("SdKfz 234", "Puma"), ("SdKfz 234", "50mm L/60")),
    **dict.fromkeys(("SdKfz 251", "Half-track"), ("SdKfz 251", None)),
    "T-34/76": ("T34/76", "76mm"),
    "T-34/85": ("T34/85", "85mm"),
    "SU-85": ("SU 85", "85mm"),
    "SU-100": ("SU 100", "100mm"),
    "KV-1": ("KV1", "76mm"),
    "17-pounder": (None, "17pdr/77mm"),
    **dict.fromkeys(("6-pounder", "57mm M1"), (None, "6pdr/57mm")),
    "PaK 43": (None, "PaK 43 88mm L/71"),
    "PaK 40": (None, "PaK 40 75mm L/46"),
    "PaK 38": (None, "PaK 38 50mm L/60"),
    "PaK 36": (None, "PaK 36 37mm L/45"),
    "FlaK 36": (None, "FlaK 36 88mm"),
    "ZiS-3": (None, "76mm"),
}
# The penetration table's row for any other vehicle's gun, by its calibre and its barrel.
_GUNS = {
    (37, 53): "37mm",
    **dict.fromkeys(((57, 43), (57, 50)), "6pdr/57mm"),
    (75, 37): "QF 75mm",
    (75, 40): "75mm M3",
    (75, 46): "PaK 40 75mm L/46",
    (76, 42): "76mm",
    (76, 55): "17pdr/77mm",
    (85, 52): "85mm",
    **{(50, barrel): f"50mm L/{barrel}" for barrel in (42, 60)},
    **{(75, barrel): f"75mm L/{barrel}" for barrel in (24, 43, 48, 70)},
    (37, 45): "PaK 36 37mm L/45",
}
_BY_CALIBRE: dict[float, str] = {57: "6pdr/57mm"} | {mm: f"{mm}mm" for mm in (37, 76, 85, 100)}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(HAND_HELD_ANTI_TANK, "at-rocket"),
    **dict.fromkeys(
        ("light-machine-gun", "medium-machine-gun", "heavy-machine-gun"), "infantry-mg"
    ),
    "mortar": "light-mortar",
}


def _complete(platoons: list[Draft]) -> list[Draft]:
    placed: set[object] = {None}  # a player has one piece of their own
    for platoon in platoons:
        platoon.elements = [each for piece in platoon.elements for each in _groups(piece)]
        for piece in platoon.elements:
            piece.doubt_unless_counted()
            for each in filter(None, (piece, piece.transport)):
                _identify(each)
            if platoon.fields.get("off_table") and piece.kit and piece.kit.kind == "field-gun":
                piece.doubts = ["artillery is called without a unit, so mark its line as a note"]
        command = platoon.fields.get("command") or None
        if command not in placed and (own := _players_own(platoon.elements)):
            own.assume("a player's own", player=True)
            placed.add(command)
    return platoons


def _players_own(pieces: list[Draft]) -> Draft | None:
    """A player is with the command group, or is the only piece."""
    if len(pieces) > 1:
        pieces = [piece for piece in pieces if piece.role in ("hq", "commander")]
    return pieces[0] if pieces and pieces[0].copies == 1 else None


def _groups(piece: Draft) -> Iterator[Draft]:
    """A group fires one weapon, so a section's rocket or mortar is a group beside it."""
    yield piece
    for weapon in piece.arms:
        kind = weapon.kit.kind if weapon.kit else ""
        if piece.is_vehicle or piece.kit or kind in ("light-machine-gun", "small-arm", "equipment"):
            piece.assume(f"{weapon.name} is part of it")
        else:
            weapon.count = weapon.copies * piece.copies
            weapon.assume("a group of its own")
            yield weapon


def _identify(piece: Draft) -> None:
    fields, kit = piece.fields, piece.kit
    if not (piece.is_known or fields.keys() & {"kind", "vehicle", "weapon"}):
        return
    vehicle, gun = _rows(piece, kit) if kit else (None, None)
    if "vehicle" in fields and fields["vehicle"] != vehicle:
        gun = next((gun for row, gun in _ROWS.values() if row == fields["vehicle"]), None)
    if vehicle and piece.name == vehicle:
        fields.setdefault("vehicle", vehicle)
    elif vehicle:
        piece.assume(f"armoured as {vehicle}", vehicle=vehicle)
    if said := fields.get("weapon"):  # a Sherman's "76mm" is not the table's Soviet gun
        mounts = [gun, *(its for row, its in _ROWS.values() if vehicle and row == vehicle)]
        fields["weapon"] = next((g for g in mounts if g and g.startswith(f"{said} ")), said)
    if gun:
        piece.assume(f"armed with {gun}", weapon=gun)
    if piece.named("player['’]?s?"):
        piece.assume("a player's own", player=True)
    if piece.rounds:
        piece.assume("its rounds are not counted")
    kind = _kind(piece)
    figures = None if kind in ("tank", "at-gun") else piece.figures
    fields.setdefault("strength", 1 if figures is None else figures)
    if kind == "tank" and kit and kit.calibre >= SMALLEST_GUN and not fields.get("weapon"):
        piece.doubts.append(
            "the penetration table has no row for its gun: choose one before it fires"
        )
    if fields.get("vehicle") or (fields.get("weapon") and kind != "tank"):
        return
    if "kind" not in fields:
        piece.doubt_unless_on_foot()
    piece.assume(f"taken as “{KINDS[kind]}”", kind=kind)
    if fields["kind"] == "tank":
        piece.doubts.append("the armour table has no row for it: choose one before it is fired at")
    elif fields["kind"] == "at-gun":
        piece.doubts.append("the penetration table has no row for it: choose one before it fires")


def _rows(piece: Draft, kit: Kit) -> tuple[str | None, str | None]:
    """A mark that the tables lack has its model's armour, and its own gun."""
    if kit.general and kit.is_towed:
        return None, _BY_CALIBRE.get(kit.calibre) if piece.named(r"\d+ ?mm") else None
    if kit.name in _ROWS or kit.general or not kit.is_vehicle:
        return _ROWS.get(kit.name, (None, None))
    armour, _ = _ROWS.get(kit.model, (None, None))
    return armour, _GUNS.get((round(kit.calibre), kit.barrel))


def _kind(piece: Draft) -> Kind:
    if piece.is_vehicle or piece.fields.get("vehicle"):
        return "tank"
    if piece.kit and piece.kit.is_towed:
        return "at-gun"
    return _KINDS.get(piece.kit.kind if piece.kit else "", "rifle-group")


def _survivor(platoon: Platoon) -> Platoon:
    """A crew that has bailed out of a sound tank is back in it by the next battle."""
    pieces = [piece for piece in platoon.elements if piece.crew_of is None]
    return platoon.but(elements=pieces or platoon.elements)


def _tally(_platoon: Platoon, piece: Piece) -> Tally:
    noun = "vehicle" if piece.is_tank else "group" if piece.is_infantry else "gun"
    return Tally(1, noun, f"{noun}s")


_ALSO_GUNNER = "commander is the gunner, commander is also gunner, commander is also the gunner"

VOCABULARY = Vocabulary(
    example=(
        "British\n\nAble: Sherman (player, radio)\nBaker: Firefly (player)\n\n"
        "7 Platoon\n  3 x Rifle section\n  PIAT\n"
    ),
    aliases={"commander_is_gunner": _ALSO_GUNNER},
    choices={
        "vehicle": {row: name for name, (row, _) in reversed(_ROWS.items()) if row},
        "weapon": {
            gun: name for name, (row, gun) in reversed(_ROWS.items()) if gun and "PaK" in name
        }
        | {"17pdr/77mm": "17pdr, 17-pounder, 77mm", "6pdr/57mm": "6pdr, 6-pounder, 57mm"},
        "kind": {"at-gun": "ATG", "rifle-group": "infantry", "infantry-mg": "MG"},
        "position": {"dug-in": "entrenched, in prepared positions, in entrenchments"},
    },
    complete=_complete,
    survivor=_survivor,
    tally=_tally,
)
