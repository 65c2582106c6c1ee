"""Where figures are not counted, a line that names one tank and says whose it is."""

import re
from itertools import takewhile

from fusilier.rosters.typed.glossary import MARKS, NOUNS, Sense
from fusilier.rosters.typed.joining.place import LABEL_ENDS, Joined, Place, Rule
from fusilier.rosters.typed.tokens import Token, has, is_a_vehicle, is_armour

_LONGEST = 24  # tokens
_POST = re.compile(
    r"(?i)(?:troop|platoon|section|squadron|company) (?:leader|commander|cmdr|CO|OC)"
    r"(?= *(?:$|[-–,.;()]))"
)


def _post(token: Token, place: Place) -> Joined | None:
    """Nobody is on foot in "Sunray (troop leader) - Stuart" or "Ann - KV1, company CO"."""
    if token.sense is not Sense.BODY or place.before.sense not in (Sense.COMMA, Sense.OPEN):
        return None
    return (2, Sense.UNKEPT, None) if is_a_post(token, place) and _is_one_piece(place) else None


def is_a_post(token: Token, place: Place) -> bool:
    """Whether one starts there."""
    return bool(token.text and _POST.match(place.text, token.start))


def _gun(token: Token, place: Place) -> Joined | None:
    """That of "Churchill, 6pdr (Ann)" is the tank's own."""
    follows = place.before.sense is Sense.COMMA and any(map(is_armour, place.done[-2:-1]))
    bare = follows and token.text[0].isdigit() and place.after.sense in MARKS
    says = token.meaning.says
    fits = bare and says and says[0] == "weapon" and _is_one_piece(place)
    return (1, Sense.FIELD, says) if fits else None


def _call_sign(token: Token, place: Place) -> Joined | None:
    """ "Blue 1, Sherman, Ann" is as "Blue 1: Sherman - Ann"."""
    if token.sense is not Sense.COMMA or not _is_one_piece(place):
        return None
    if place.after.text in place.players and place.ahead(2).sense in MARKS:
        return (1, Sense.DASH, None) if any(map(is_armour, place.done)) else None
    signed = all(each.sense in (Sense.WORD, Sense.NUMBER) for each in place.done)
    return (1, Sense.COLON, None) if signed and is_armour(place.after) else None


def _is_one_piece(place: Place) -> bool:
    line = place.tokens
    if place.vocabulary.counts_figures or len(line) > _LONGEST:
        return False
    tanks = [n for n, token in enumerate(line) if is_a_vehicle(token)]
    if len(tanks) != 1 or line[tanks[0]].meaning.plural or has(line, Sense.TIMES):
        return False
    before, after = line[: tanks[0]], line[tanks[0] + 1 :]
    men = (t for t in after if t.sense in (Sense.BODY, Sense.TROOPS) and not is_a_post(t, place))
    if has(before[-1:], Sense.NUMBER) or any(men) or sum(t.sense is Sense.KIT for t in after) > 1:
        return False
    label = list(takewhile(lambda token: token.sense not in MARKS, before))
    named = label and has(before[-1:], *LABEL_ENDS) and not has(label, *NOUNS)
    return bool(named) or any(t.sense is Sense.WORD and t.text in place.players for t in line)


RULES: tuple[Rule, ...] = (_post, _gun, _call_sign)
