"""Runs of letters or numbers that count bodies: "A-D Coys", "Cohorts I-IV", "1st and 2nd Bn"."""

import re

from fusilier.rosters.lexicon import number
from fusilier.rosters.typed.glossary import MARKS, NUMERALS, Sense
from fusilier.rosters.typed.joining.place import Joined, Place, Rule
from fusilier.rosters.typed.tokens import PHONETIC, Token, has

_PLURALS = ("Cos", "Kompanie")  # as in "1. & 2. Kompanie"
_WHICH = (
    r"(?:\d\d?\.(?= )|(?:\d\d?(?:st|nd|rd|th)|(?-i:III?|IV|VI{1,3}|IX|XI{1,2})"
    rf"|{PHONETIC}|one|two|three|four|five|six|\w)\b)"
)
_SEVERAL = rf"{_WHICH}(?:, ?{_WHICH}){{0,8}}(?:,? (?:and|&) |, ?){_WHICH}"
_BEFORE_BODIES = re.compile(rf"(?i){_SEVERAL}(?= \w)")
_AFTER_BODIES = re.compile(
    rf"(?i)(?:{_SEVERAL}|(?:one|1) ?(?:to|-|–) ?(?P<last>two|three|four|five|six|[2-6])\b)"
    r"(?= *(?:$|[:(,–-]|each|of \d))"
)
_ALIKE = re.compile(
    r"(?:[A-D] (?:and|&) [B-E]|I+ (?:and|&) I[IV]+"
    r"|(?:\d[snrt][tdh], )*\d[snrt][tdh] (?:and|&) \d[nrt][dh])"
)
_RUN = re.compile(r"1st ?(?:-|–|to) ?([2-9])(?:nd|rd|th)\b|I ?(?:-|–|to) ?(III?|IV|VI{0,3}|IX)\b")
_LABELS = re.compile(
    r"(?i)(?:units? |([a-z]{1,3}))(?P<first>\d\d?) ?(?:[-–]|to|(?P<and>[&/]|and)) ?"
    r"(?(1)\1)(?P<last>\d\d?) ?:"
)
_SPAN = re.compile(
    r"A ?(?:-|–|to) ?([B-F])\b|(?i:nos\.? ?1 ?(?:-|–|to) ?([2-6]))(?= \w)"
    r"|(?i:1st ?(?:-|–|to) ?([2-6])(?:nd|rd|th)"
    r"(?= (?:\w+ )?(?:coy?|companie|platoon|squadron|sqn|troop|batterie)s\b))"
)
_STROKED = re.compile(r"(?:A/B(?:/C(?:/D)?)?|B/C(?:/D)?|1/2/3(?:/4)?|1st/2nd(?:/3rd)?)(?= )")
_LETTERS_HAVE = re.compile(r"[A-H](?:, [A-H]){0,4} (?:and|&) [A-H](?= (?:each )?have )")
_EACH_OF_A_SPAN = re.compile(r"(?i)1[-–]([2-6]) (?:coys|companies)\W.{0,20}\beach\b")


def _span(token: Token, place: Place) -> Joined | None:
    """ "A-D Coys" are four, and "Nos 1-3 Coys" or "1st-3rd Coys" three."""
    if not place.done and (each := _EACH_OF_A_SPAN.match(place.text, token.start)):
        return 1, Sense.COUNT, int(each[1])
    found = _SPAN.match(place.text, token.start)
    if not (found and (length := place.length_of(found))):
        return None
    if last := found[2] or found[3]:
        return length, Sense.COUNT, int(last)
    noun = place.ahead(length)
    bodies = Sense.BODY in (place.before.sense, noun.sense) or noun.text.casefold() == "troops"
    return (length, Sense.COUNT, ord(found[1]) - ord("A") + 1) if bodies else None


def _with_strokes(token: Token, place: Place) -> Joined | None:
    """ "A/B/C Coy" are three, though "A/B Coy" may be one that was made of two."""
    found = place.before.sense in MARKS and _STROKED.match(place.text, token.start)
    length = place.length_of(found) if found else 0
    if not (found and length and place.ahead(length).sense is Sense.BODY):
        return None
    count = found[0].count("/") + 1
    return (length, Sense.COUNT, count) if count > 2 or place.ahead(length).meaning.plural else None


def _some_by_letter(token: Token, place: Place) -> Joined | None:
    """Those of "A, B and C Coys, A and C have a PIAT" are no count, and must be asked about."""
    again = place.before.sense in MARKS and has(place.done[:12], Sense.BODY)
    found = again and _LETTERS_HAVE.match(place.text, token.start)
    return (place.length_of(found), Sense.DESIGNATION, None) if found else None


def _run_of_units(token: Token, place: Place) -> Joined | None:
    """ "Cohorts I-IV" and "1st to 4th Cohorts"."""
    found = place.vocabulary.solitary and _RUN.match(place.text, token.start)
    if not (found and (length := place.length_of(found))):
        return None
    count = int(found[1]) if found[1] else NUMERALS.index(found[2]) + 1
    named = place.ahead(length) if found[1] else place.before
    return (length, Sense.COUNT, count) if named.meaning.plural else None


def _labels(token: Token, place: Place) -> Joined | None:
    """ "P1-P3:" and "C1 and C2:" count the units that a map shows by those labels."""
    found = place.vocabulary.solitary and not place.done and _LABELS.match(place.text, token.start)
    if not found or int(found["last"]) <= int(found["first"]):
        return None
    count = 2 if found["and"] else int(found["last"]) - int(found["first"]) + 1
    return place.length_of(found), Sense.COUNT, count


def _one_by_one(token: Token, place: Place) -> Joined | None:
    """ "A, B and C Coys" and "Sections One to Three" are three of each."""
    follows = place.before.sense is Sense.BODY
    if not (follows or place.before.sense in MARKS):
        return None
    if place.adds_to_an_officer and token.sense is Sense.NUMBER:
        return None  # "CO + 4 and three companies"
    found = (_AFTER_BODIES if follows else _BEFORE_BODIES).match(place.text, token.start)
    if not (found and (length := place.length_of(found))):
        return None
    nouns = (place.ahead(length), place.ahead(length + 1))
    several = any(t.text in _PLURALS or (t.sense is Sense.BODY and t.meaning.plural) for t in nouns)
    several = several or (nouns[0].sense is Sense.BODY and bool(_ALIKE.fullmatch(found[0])))
    run = re.search("(?i)and|&|to|[-–]|, ?[A-Z],|^A, ?B$", found[0])
    if not ((follows or several) and run):
        return None
    last = follows and found["last"]
    count = number(last) if last else len(re.findall(rf"(?i)\b{_WHICH}", found[0]))
    return length, Sense.COUNT, count


RULES: tuple[Rule, ...] = (
    _labels,
    _run_of_units,
    _span,
    _with_strokes,
    _some_by_letter,
    _one_by_one,
)
