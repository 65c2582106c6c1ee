"""Small words that, beside certain others, name no troops: "by the road", "4 bombs"."""

import re
from itertools import takewhile

from fusilier.rosters.typed.glossary import MARKS, Sense
from fusilier.rosters.typed.joining.place import Joined, Place, Rule
from fusilier.rosters.typed.tokens import Token, is_a_vehicle, is_armour, is_of_sort, sets

_OF_A_WAY = (Sense.WORD, Sense.FILLER, Sense.ASIDE)
_ONE_LEADS = re.compile(r"(?i)one is the commander(?=\W*$)")
_START = ("start", "starts", "begin", "begins", "deploy", "deploys", "is", "are")


def _by_a_place(token: Token, place: Place) -> Joined | None:
    """ "Arrives turn 2 by the south road"."""
    if token.text != "by" or place.after.text != "the":
        return None
    ends = next((n for n in range(2, 6) if place.ahead(n + 1).sense in MARKS), 0)
    return place.read_as("near") if ends and is_of_sort(place.ahead(ends), "places") else None


def _one_leads(token: Token, place: Place) -> Joined | None:
    """Nobody is on foot in "4 Stuarts, one is the commander"."""
    found = place.before.sense is Sense.COMMA and _ONE_LEADS.match(place.text, token.start)
    tanks = found and any(map(is_a_vehicle, place.done[-2:]))
    return (place.length_of(found), Sense.UNKEPT, None) if found and tanks else None


def _sheltered(token: Token, place: Place) -> Joined | None:
    """Those who "start in sangars" are dug in."""
    works = place.after.meaning.kit
    if not (token.text == "in" and works and works.kind == "defences"):
        return None
    told = place.before.text in _START and place.ahead(2).sense is Sense.STOP
    dug_in = place.glossary.says("dug in") if told and place.after.meaning.plural else None
    return (2, Sense.FIELD, dug_in) if dug_in else None


def _riders(token: Token, place: Place) -> Joined | None:
    """What opens "Riding on the tanks: 3 rifle groups" is their name, and adds no tank."""
    if place.done or token.sense is not Sense.IN or place.after.text != "the":
        return None
    tanks = place.ahead(2)
    labels = is_armour(tanks) and tanks.meaning.plural and place.ahead(3).sense is Sense.COLON
    return place.read_as("support", 3) if labels else None


def _its_leader(token: Token, place: Place) -> Joined | None:
    """That of "4 Shermans + ldr" is written out, for a game that fields none."""
    added = token.text == "ldr" and place.before.sense is Sense.PLUS
    return place.read_as("leader") if added and place.after.sense in MARKS else None


def _number_sign(token: Token, place: Place) -> Joined | None:
    """An Italian's "n.3 trucks" are three."""
    counts = token.text == "n" and re.match(r"\. ?\d", place.text[token.end :][:4])
    return (2, Sense.FILLER, None) if counts and place.before.sense in MARKS else None


def _bombs(token: Token, place: Place) -> Joined | None:
    """Those of "PIAT (4 bombs)" are its rounds, unlike those of "4 petrol bombs"."""
    if token.text not in ("bombs", "shells", "bursts") or place.before.sense is not Sense.NUMBER:
        return None
    ends = place.after.sense in MARKS or place.after.text == "only"
    return place.read_as("rounds") if ends and place.done[1:] else None


def _left(token: Token, place: Place) -> Joined | None:
    """ "2 salvoes left"."""
    fits = token.text in ("left", "remaining") and place.before.sense is Sense.ROUNDS
    return (1, Sense.FILLER, None) if fits and place.after.sense in MARKS else None


def way_on(token: Token, place: Place) -> Joined | None:
    """All that stands between the turn and the colon of "Turn 3 from the west road: 2 StuGs"."""
    if len(place.done) != 1 or not sets(place.before, "arrives") or not is_of_sort(token, "where"):
        return None
    way = list(takewhile(lambda each: each.sense in _OF_A_WAY, place.tokens[place.at :][:7]))
    labels = way and place.ahead(len(way)).sense is Sense.COLON
    return (len(way), Sense.UNKEPT, None) if labels else None


RULES: tuple[Rule, ...] = (
    _by_a_place,
    _one_leads,
    _sheltered,
    _riders,
    _its_leader,
    _number_sign,
    _bombs,
    _left,
)
