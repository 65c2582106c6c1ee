"""How Fire + Steel lists are written, and the gun that each vehicle usually has."""

from fusilier.games.fire_and_steel.model import KINDS, Kind, Platoon
from fusilier.vocabulary import Draft, Vocabulary, whole_words

_PANZER = r"(?:panzer|pz\.?|pzkp?f?w\.?) ?"
# A row of the armour table: how it is written, and its usual row of the penetration table.
_VEHICLES = {
    "Firefly": (r"(?:sherman )?firefl(?:y|ies)", "17pdr/77mm"),
    "Sherman": (r"shermans?|m4(?:a\d)?", "75mm M3"),
    "Stuart": (r"stuarts?|honeys?", "37mm"),
    "Churchill": (r"churchills?", "QF 75mm"),
    "PzKwIII j": (rf"{_PANZER}(?:iii|3)(?: ?j)?s?", "50mm L/60"),
    "PzKwIV f1-g": (rf"{_PANZER}(?:iv|4) ?(?:f[12]?(?:-g)?|g)", "75mm L/43"),
    "PzKwIV h-j": (rf"{_PANZER}(?:iv|4)(?: ?(?:h-j|h|j))?s?", "75mm L/48"),
    "Panther": (r"panthers?", "75mm L/70"),
    "Tiger I": (r"(?<!king )tigers?(?: i)?(?! ii)", "88mm L/56"),
    "StuG III D": (r"stug(?: ?iii)? ?d", "75mm L/24"),
    "StuG III G": (r"stugs?(?: ?iii)?(?: ?g)?", "75mm L/48"),
    "SdKfz 234": (r"(?:sd\.?kfz\.? ?)?234(?:/\d)?|pumas?", "50mm L/60"),
    "SdKfz 251": (r"(?:sd\.?kfz\.? ?)?251(?:/\d+)?|half[- ]?tracks?|hanomags?", None),
    "T34/85": (r"t-?34[/-]85s?", "85mm"),
    "T34/76": (r"t-?34(?:[/-]76)?s?", "76mm"),
    "SU 85": (r"su[- ]?85s?", "85mm"),
    "SU 100": (r"su[- ]?100s?", "100mm"),
    "KV1": (r"kv[- ]?1s?", "76mm"),
}
_GUNS = {
    "17pdr/77mm": r"17[- ]?p(?:oun)?de?rs?(?:/77mm)?",
    "6pdr/57mm": r"6[- ]?p(?:oun)?de?rs?(?:/57mm)?|57 ?mm",
    "PaK 43 88mm L/71": r"pak ?43s?(?: 88mm l/71)?",
    "PaK 40 75mm L/46": r"pak ?40s?(?: 75mm l/46)?",
    "PaK 38 50mm L/60": r"pak ?38s?(?: 50mm l/60)?",
    "PaK 36 37mm L/45": r"pak ?36s?(?: 37mm l/45)?",
    "FlaK 36 88mm": r"(?:88(?:mm)? )?flak(?: ?36)?(?: 88mm)?",
}
_KINDS: dict[Kind, str] = {
    "at-rocket": r"piats?|bazookas?|panzerfausts?|panzerschrecks?|rocket(?: teams?)?",
    "light-mortar": r"mortars?",
    "infantry-mg": r"[lmhs]?mgs?(?: ?(?:34|42))?|machine[- ]?guns?|brens?|vickers",
    "rifle-group": r"rifle(?:s|men)?|infantry|sections?|squads?|gruppen?|groups?|hq",
}


def _complete(platoons: list[Draft]) -> None:
    for platoon in platoons:
        for piece in platoon.elements:
            if _identify(piece, Draft(0, piece.name or platoon.name, unread=piece.unread)):
                piece.fields.setdefault("strength", 1)


def _identify(piece: Draft, words: Draft) -> bool:
    """Returns whether there is any sign of what it is."""
    fields = piece.fields
    if vehicle := next((row for row, (ways, _) in _VEHICLES.items() if words.take(ways)), None):
        if words.name == vehicle:
            fields.setdefault("vehicle", vehicle)
        piece.assume(f"armoured as {vehicle}", vehicle=vehicle)
    if gun := next((row for row, ways in _GUNS.items() if words.take(ways)), None):
        piece.assume(f"armed with {gun}", weapon=gun)
    if (row := fields.get("vehicle")) in _VEHICLES and (gun := _VEHICLES[str(row)][1]):
        piece.assume(f"armed with {gun}", weapon=gun)
    if whole_words("player['’]?s?").search(words.name):
        piece.assume("a player's own", player=True)
    if fields.get("vehicle") or fields.get("weapon") or "kind" in fields:
        return True
    kind = next((kind for kind, ways in _KINDS.items() if words.take(ways)), None)
    if not (kind or fields or piece.count):
        return False
    unknown = "" if kind else ", as no table has such a vehicle or gun"
    kind = kind or "rifle-group"
    piece.assume(f"taken as “{KINDS[kind]}”{unknown}", kind=kind)
    return True


def _survivor(platoon: Platoon) -> Platoon:
    """A crew that has bailed out of a sound tank is back in it by the next battle."""
    pieces = [piece for piece in platoon.elements if piece.crew_of is None]
    return platoon.but(elements=pieces or platoon.elements)


VOCABULARY = Vocabulary(
    example=(
        "British\n\nAble: Sherman (player, radio)\nBaker: Firefly (player)\n\n"
        "7 Platoon\n  3 x Rifle section\n  PIAT\n"
    ),
    choices={
        "vehicle": {row: ways for row, (ways, _) in _VEHICLES.items()},
        "weapon": _GUNS,
        "kind": {"at-gun": "atg", "rifle-group": "infantry", "infantry-mg": "mg"},
    },
    headings=r"platoon|zug|troop|squadron|company|kompanie|battery",
    things="|".join((*(ways for ways, _ in _VEHICLES.values()), *_GUNS.values(), *_KINDS.values())),
    complete=_complete,
    survivor=_survivor,
)
