"""Words that name a gun, a vehicle or its tow only beside certain others."""

import re

from fusilier.rosters.typed.glossary import MARKS, Sense
from fusilier.rosters.typed.joining.place import Joined, Place, Rule
from fusilier.rosters.typed.tokens import Token, has, is_a_vehicle, names_a_model

_BATTERIES = {
    **dict.fromkeys(("field", "light"), "artillery"),
    **dict.fromkeys(("mountain", "pack"), "mountain gun"),
    **dict.fromkeys(("heavy", "coastal"), "heavy gun"),
    "medium": "medium gun",
    "rocket": "rocket artillery",
}
_DRIVE = re.compile(r"(?:4x[24]|6x[46])(?= *(?:$|[,;()]))")
_RIFLES = re.compile(r"(?i)rifle/l?mg\b")


def _kit(token: Token, place: Place) -> Joined | None:
    """Two names for one thing, and a nickname that is some other vehicle's name."""
    if token.text.lower() in ("portee", "portees") and _follows_a_crewed_gun(place):
        return place.read_as("lorry")
    crewed = place.before.sense in (Sense.CREW, Sense.FIGURES)
    if token.sense is Sense.IN and place.after.text.lower().startswith("portee") and not crewed:
        return place.read_as(place.after.text, 2)
    guns = _BATTERIES.get(token.text.lower())
    if token.sense is Sense.VALUE and token.text.endswith("mm"):
        guns = "artillery"  # in a game where "76mm" is also the name of a tank's gun
    body = place.after.text.lower()
    regiment = token.text in ("Field", "Medium") and body in ("regiment", "regt", "rgt")
    regiment = regiment and place.before.text != "Luftwaffe"
    if guns and (body.startswith(("batter", "bty")) or regiment):
        return place.read_as(guns) if place.glossary.has_guns else None
    if token.text.lower() in ("how", "hows") and _is_a_calibre(place.before):
        return place.read_as("howitzer")
    if token.text == "Lee" and place.glossary.has_guns:  # or else it is a surname
        tank = place.after.sense is Sense.BODY or place.before.sense in (Sense.NUMBER, Sense.TIMES)
        return place.read_as("Grant") if tank else None
    if token.sense is not Sense.KIT:
        return None
    if _RIFLES.match(place.text, token.start) and place.ahead(3).sense in MARKS:
        return place.read_as("infantry", 3)
    if place.text[token.start - 1 : token.start] in ('"', "“", "'", "‘"):
        kits = (each.meaning.kit for each in place.done[-3:])
        model = next((kit.name.split()[0] for kit in kits if kit and kit.is_vehicle), "")
        if model and not place.glossary.meaning(f"{model} {token.text}"):
            return place.read_as("")  # a Churchill "Achilles", but not a Sherman "Firefly"
    return None


def _is_a_calibre(token: Token) -> bool:
    return token.sense is Sense.CALIBRE or bool(re.fullmatch(r"\d\.\d", token.text))


def _limber(token: Token, place: Place) -> Joined | None:
    """That of "Quad and limber" is no second vehicle."""
    tow = place.before.meaning.kit
    joined = token.sense in (Sense.AND, Sense.PLUS, Sense.WITH) and tow and tow.carries
    towed = joined and re.fullmatch("(?i)limbers?|trailers?", place.after.text)
    behind = place.ahead(2).meaning.kit
    first = token.text.lower() == "limber" and place.after.sense in (Sense.AND, Sense.PLUS)
    return (2, Sense.UNKEPT, None) if towed or (first and behind and behind.carries) else None


def _its_drive(token: Token, place: Place) -> Joined | None:
    """The end of "Jeep 4x4" is no count."""
    ride = place.before.meaning.kit
    found = ride and ride.carries and _DRIVE.match(place.text, token.start)
    return (place.length_of(found), Sense.UNKEPT, None) if found else None


def _its_tow(token: Token, place: Place) -> Joined | None:
    """The "tow" of "6pdr, tow: a carrier" is no vehicle of its own."""
    if place.before.sense is not Sense.COMMA or token.text not in ("tow", "transport"):
        return None
    at = 2 if place.after.sense is Sense.COLON else 1
    one = place.ahead(at).text in ("a", "an") and has(place.tokens[place.at + at :][:5], Sense.KIT)
    return (at, Sense.PLUS, None) if one else None


def _pulled(token: Token, place: Place) -> Joined | None:
    """Only a gun is towed so. The horses that a chariot is "drawn by" are no transport."""
    if token.text not in ("pulled", "hauled", "drawn") or place.after.text != "by":
        return None
    gun = any(each.meaning.kit and each.meaning.kit.is_towed for each in place.done[-12:])
    return place.read_as("towed by", 2) if gun or has(place.done[-12:], Sense.CALIBRE) else None


def _its_use(token: Token, place: Place) -> Joined | None:
    """The bracket of "3 trucks (tows)" adds no vehicle."""
    if token.sense is not Sense.OPEN or not re.fullmatch("(?i)tows?|transport", place.after.text):
        return None
    tow = any(map(is_a_vehicle, place.behind(5)))
    return (3, Sense.UNKEPT, None) if tow and place.ahead(2).sense is Sense.CLOSE else None


def _its_car(token: Token, place: Place) -> Joined | None:
    """That of "HQ: CO, command car, 4 figs" is no second HQ."""
    ride = place.after.meaning.kit
    if token.text.lower() != "command" or not (ride and ride.carries):
        return None
    listed = place.before.sense in (Sense.COMMA, Sense.PLUS, Sense.AND)
    listed = listed and place.ahead(2).sense in (Sense.COMMA, Sense.STOP)
    bodies = [each for each in place.done[-12:] if each.sense in (Sense.HQ, Sense.BODY)]
    return (1, Sense.FILLER, None) if listed and has(bodies[-1:], Sense.HQ) else None


def _turret_number(token: Token, place: Place) -> Joined | None:
    """ "Tank 101, T-34" is one tank."""
    named = [each.text.lower() for each in place.done[:3]]
    numbered = len(named) == 2 and named[0] == "tank" and named[1].isdecimal()
    fits = numbered and token.sense is Sense.COMMA and names_a_model([place.after])
    return (1, Sense.COLON, None) if fits else None


def _follows_a_crewed_gun(place: Place) -> bool:
    """As the last of "6pdr, 3 crew, portee" does, which is then no second gun."""
    towed = any(token.meaning.kit and token.meaning.kit.is_towed for token in place.done[-7:])
    set_off = (
        place.before.sense in (Sense.COMMA, Sense.PLUS, Sense.IN) and place.after.sense in MARKS
    )
    return towed and set_off and has(place.done[-3:], Sense.CREW, Sense.FIGURES)


RULES: tuple[Rule, ...] = (
    _kit,
    _limber,
    _its_drive,
    _its_tow,
    _pulled,
    _its_use,
    _its_car,
    _turret_number,
)
