"""A field's label with its value: "gun 2", "player: Ann", "arrives on turn 3"."""

import re
from itertools import pairwise

from fusilier.rosters.lexicon import Term
from fusilier.rosters.typed.glossary import MARKS, NOUNS, Sense
from fusilier.rosters.typed.joining.amounts import counted
from fusilier.rosters.typed.joining.place import LABEL_ENDS, Joined, Place, Rule
from fusilier.rosters.typed.tokens import Token, has, is_an_unkept_leader, sets
from fusilier.vocabulary import Size

_STRENGTHS = (Sense.NUMBER, Sense.FIGURES, Sense.CREW)
_BETWEEN = (*MARKS, Sense.AND)
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_COMES_ON_THE = re.compile(
    r"(?i)\b(?:(?:arriv|enter|appear|come|join|due)\w* (?:\w+ ){1,4}|from )the $"
)
_TURN = re.compile(r"T([1-9]|10)(?=\))")
_HIS_NAME = re.compile(r" ?(?:[:–-](?: [A-Z][\w.'-]*){2,4}|\([A-Z][\w. '-]{2,40}\))(?! ?\w)")
_LEAVES = re.compile(
    r"(?i)\b(?:(?:withdraw|leav|exit|retir|retreat)\w*|(?:move|fire|advance) (?:until|before))"
    r"(?: (?:on|by|at|after|the|end|start|of|table))* $"
)
_AFTER = re.compile(
    r"(?i)(?P<bare>(?:arriv\w+|enter\w*|comes? on) |)(?:after|(?:at )?(?:the )?end of) "
    r"(?:turn|move) (?P<turn>\d\d?)\b"
)
_WAY_ON = re.compile(
    r"(?i)(?:(?:arrival|entry) ?:|reinforcement,|on from|"
    r"off.(?:table|board) until|"
    r"(?:do|does|will) not (?:arrive|enter|appear) until|(?:enter|arrive|come)s?(?: on)? "
    r"(?:at the (?:start|beginning) of|"
    r"(?:(?:by|along|down|via|from|at)(?: [a-z-]+){1,4}? )?(?:on|in|at)))"
    r"(?= (?:the \w+ )?(?:turn|move)\b)"
)
_ONE_FACE = re.compile(r"(?i)on an? [2-6](?= *(?:$|[,;.)])| (?:from|each|on|after)\b)")
_BARE_ROLL = re.compile(r"(?<=\()\d\+\)|(?:(?<= a )|(?<=needs ))\d\+(?! ?\d)")
_YOU_HAVE = re.compile(r"(?:^|\. )(?:You|We|I) (?:have|get) $")
_NEEDS = re.compile(r"(?i)need(?:s|ing)? (?:an? )?([2-6])\+(?= *(?:$|[,;.):]))")  # after a turn
_TO_ARRIVE = re.compile(
    r"(?i)(?:(?:need(?:s|ing)?|requires?|roll) (?:an? )?|(?=\d\+))([2-6])\+? "
    r"to (?:arrive|enter|come on|turn up|appear)(?= *(?:$|[,;.)])| (?:from|on|each)\b)"
    r"(?:,? roll(?:ing)? (?:each|every) turn)?"
)
_ROLL = re.compile(
    r"(?i)(?:on |(?:need(?:s|ing)?|requires?) "
    r"(?=[^,;]{0,12} (?:from turn|to (?:arrive|enter|come)))"
    r"|(?:(?<= on )with|(?<=off.table |off.board )until) (?=a (?:1?d6 )?roll)"
    r"|(?=roll \d or \d from ))(?:an? )?(?:1?d6 )?"
    r"(?:(?:die |dice )?(?:roll|score|throw) )?(?:of |= ?)?"
    r"([2-6])(?:\+(?!\w)|(?<=roll of 6)(?= *(?:$|[,;.)]))|(?:, ?[3-5]){0,3}(?:, ?| or |[-–])6\b)"
)


def _arrival(token: Token, place: Place) -> Joined | None:
    """ "On a 5 or 6", "turn 3 (4+)", "3rd turn" and "(T3)"."""
    rolls = "arrives_on" in place.glossary.lexicon.fields
    roll = _TO_ARRIVE.match(place.text, token.start) or _ROLL.match(place.text, token.start)
    if roll and (length := place.length_of(roll)):
        return (length, Sense.FIELD, ("arrives_on", int(roll[1]))) if rolls else _unknown(length)
    if not rolls and (roll := _ONE_FACE.match(place.text, token.start)):
        return _unknown(place.length_of(roll) or 1)
    late = any(sets(t, "arrives") for t in place.done[-4:])
    if rolls and late and (roll := _NEEDS.match(place.text, token.start)):
        return place.length_of(roll), Sense.FIELD, ("arrives_on", int(roll[1]))
    if token.sense is Sense.NUMBER and _BARE_ROLL.match(place.text, token.start):
        late = any(sets(t, "arrives") for t in place.done)
        kept = rolls and late and place.before.sense is Sense.OPEN and 1 < token.value < 7
        return (2, Sense.FIELD, ("arrives_on", token.value)) if kept else _unknown(2)
    short = place.before.sense is Sense.OPEN and _TURN.match(place.text, token.start)
    if short and place.glossary.has_guns:
        return place.length_of(short), Sense.FIELD, ("arrives", int(short[1]))
    if place.after.text.lower() not in ("turn", "move", "bound"):
        return None
    said = place.said_before
    if _LEAVES.search(said):
        return None
    if token.text.lower() in _ORDINALS and _COMES_ON_THE.search(said):
        return 2, Sense.FIELD, ("arrives", _ORDINALS.index(token.text.lower()) + 2)
    turn = token.sense is Sense.DESIGNATION and re.match(r"\d{1,3}", token.text)
    return (2, Sense.FIELD, ("arrives", int(turn[0]))) if turn else None


def _way_on(token: Token, place: Place) -> Joined | None:
    """All that stands before the turn of "enters by the road on turn 4" or "Arrival: turn 4"."""
    found = _WAY_ON.match(place.text, token.start)
    length = place.length_of(found) if found else 0
    troops = has(place.tokens[place.at + 1 : place.at + length], *NOUNS, Sense.VALUE)
    return (length, Sense.FILLER, None) if length and not troops else None


def _value_first(token: Token, place: Place) -> Joined | None:
    """ "Poor morale"."""
    says, term = token.meaning.says, place.after.meaning.labels
    fits = token.sense is Sense.VALUE and says and term and term.spec.name == says[0]
    return (2, Sense.FIELD, says) if fits and place.ahead(2).sense in MARKS else None


def _after_a_turn(token: Token, place: Place) -> Joined | None:
    """What "arrives after turn 4" or "at the end of turn 4" is there for the fifth."""
    found = _AFTER.match(place.text, token.start)
    if not found:
        return None
    labelled = place.before.sense in LABEL_ENDS and "reinforcement" in place.said_before.lower()
    if not (found["bare"] or labelled or place.before.sense is Sense.OPEN):
        return None
    return place.length_of(found), Sense.FIELD, ("arrives", int(found["turn"]) + 1)


def _unknown(length: int) -> Joined:
    """A roll that the game has no use for, and whose numbers must count nothing."""
    return length, Sense.WORD, None


def _label_last(token: Token, place: Place) -> Joined | None:
    """ "7 Command Dice" and "6 VBU"."""
    if token.sense is Sense.NUMBER and place.after.sense is Sense.UNKEPT:
        labels = place.after.value is None and place.after.text[0] not in "(/-"
        whole = place.before.sense in (*MARKS, Sense.COST) and place.ahead(2).sense in MARKS
        return (2, Sense.UNKEPT, token.text) if whole and labels else None
    term = place.after.meaning.labels
    if not (term and token.sense is Sense.NUMBER):
        return None
    if term.level != "side" and not (place.vocabulary.solitary and place.done):
        return None
    had = term.level == "side" and bool(_YOU_HAVE.search(place.said_before))
    alone = (had or place.before.sense in _BETWEEN) and place.ahead(2).sense in _BETWEEN
    value = place.glossary.lexicon.value(term, token.text)
    if alone and place.after.sense is Sense.WORD and value is not None:
        return 2, Sense.FIELD, (term.spec.name, value)
    return None


def _denied(token: Token, place: Place) -> Joined | None:
    """ "Not hidden", under a heading that hides the rest."""
    word = token.text.lower()
    denied = place.glossary.says("hidden") if word == "visible" else place.after.meaning.says
    if word not in ("not", "visible") or not (denied and denied[1] is True):
        return None
    length = 1 + (word == "not")
    alone = place.before.sense in MARKS and place.ahead(length).sense in MARKS and place.done
    return (length, Sense.FIELD, (denied[0], False)) if alone else None


def _weapon(token: Token, place: Place) -> Joined | None:
    """The label of "Weapon: longbow", which says no more than its value does."""
    labels = token.text.lower() in ("weapon", "missile") and place.after.sense is Sense.COLON
    armed = place.ahead(2).sense is Sense.VALUE and place.vocabulary.solitary
    return (2, Sense.FILLER, None) if labels and armed else None


def _sum(token: Token, place: Place) -> Joined | None:
    """The end of "4 Coys - 8 figs each = 32 figs" only adds up the rest."""
    if (
        token.text != "="
        or place.after.sense is not Sense.FIGURES
        or place.ahead(2).sense is not Sense.STOP
    ):
        return None
    labelled = has(place.done, *LABEL_ENDS)
    once = all(each.text != "=" for each in place.done)
    listed = has(place.done, Sense.FIGURES, Sense.COMMA)
    return (2, Sense.UNKEPT, place.after.text) if labelled and once and listed else None


def _equals(token: Token, place: Place) -> Joined | None:
    """That of "A Coy 8 + B Coy 7 = 15 figs", or of "HQ (6) + 3 Coys (24) = 30"."""
    total = place.after
    if token.text != "=" or place.ahead(2).sense is not Sense.STOP or not has([total], *_STRENGTHS):
        return None
    numbers = [(a, b.value) for a, b in pairwise(place.done) if b.sense in _STRENGTHS and b.value]
    bracketed = [value for before, value in numbers if before.sense is Sense.OPEN]
    sums = (sum(each) for each in ([value for _, value in numbers], bracketed) if each[1:])
    return (2, Sense.UNKEPT, total.text) if total.value in sums else None


def _unfielded_leader(token: Token, place: Place) -> Joined | None:
    """Where leaders are no stands, "1 x Company leader: Capt Orme" is no company either."""
    if place.before.sense not in (*MARKS, Sense.WITH, Sense.AND, Sense.COUNT):
        return None
    at = int(token.sense in (Sense.COUNT, Sense.NUMBER) and token.value == 1)
    whose = place.ahead(at)
    at += whose.sense in (Sense.BODY, Sense.TROOPS) and not whose.meaning.plural
    leader = place.ahead(at)
    if not is_an_unkept_leader(leader):
        return None
    name = _HIS_NAME.match(place.text, leader.end)
    officer = name and has([place.ahead(at + 2)], Sense.LEADER, Sense.COMMANDER)
    if name and officer and not has(place.tokens[place.at + at : place.at + at + 6], Sense.KIT):
        return place.length_of(name), Sense.UNKEPT, leader.text
    return (at + 1, Sense.UNKEPT, leader.text) if at else None


def _label_first(token: Token, place: Place) -> Joined | None:
    if token.value is not None:
        return None
    gap = 1 if place.after.sense is Sense.COLON else 0
    if token.sense is Sense.UNKEPT and token.text[0] != "+":
        return _unkept(token, place, gap)
    if token.sense is Sense.CREW and place.before.sense is Sense.KIT:
        return place.read_as("team")
    if token.sense is Sense.ASIDE and place.before.sense is Sense.WORD:
        return None  # "breaks at 0" has no anti-tank dice
    term = token.meaning.labels
    if token.text.lower() == "fire" and _is_among_dice(place):
        term = place.glossary.lexicon.fields["firepower"]
    if term and term.spec.name == "arrives" and _LEAVES.search(place.said_before):
        return (2, Sense.WORD, None) if place.after.sense is Sense.NUMBER else None
    rating = term is not None and term.level == "element" and term.spec.kind == "number"
    rated = (place.vocabulary.solitary or rating) and token.sense is Sense.WORD  # "VBU of 5"
    if term and (term.level == "side" or rated) and place.after.text in ("of", "is", "de", "di"):
        gap = 1
    return _labelled(token, place, term, gap) if term else None


def _is_among_dice(place: Place) -> bool:
    """As the "fire 6" of "react 4, fire 6" is. By itself, it may be "fire 6 rounds"."""
    return place.after.sense is Sense.NUMBER and any(sets(t, "reaction") for t in place.done[-2:])


def _unkept(label: Token, place: Place, gap: int) -> Joined | None:
    value = place.ahead(gap + 1)
    given = value.sense in (Sense.NUMBER, Sense.DESIGNATION) or len(value.text) == 1
    plainly = gap or len(label.text) < 5 or place.ahead(2).sense is Sense.CLOSE
    if given and value.sense not in MARKS and plainly:
        return gap + 2, Sense.UNKEPT, value.text
    return (1, Sense.WORD, None) if len(label.text) < 3 else None


def _labelled(label: Token, place: Place, term: Term, gap: int) -> Joined | None:
    spec, length = term.spec, gap + 2
    if spec.kind == "text" or spec.hint.links_unit:
        while length < 20 and place.ahead(length).sense not in MARKS:
            length += 1
    value = place.ahead(length - 1)
    if value.sense in MARKS or (value.sense is Sense.COUNT and spec.kind == "number"):
        return _unlabelled(label, place, term)
    text = place.text[place.ahead(gap + 1).start : value.end]
    if spec.name == "strength" and re.fullmatch(r"\d\d?/\d\d?", text):
        return length, Sense.FIELD, ("strength", tuple(map(int, text.split("/"))))
    if (said := place.glossary.lexicon.value(term, text)) is None:
        return _unlabelled(label, place, term)
    after = place.ahead(length)
    if after.sense is Sense.PLUS and after.start == value.end:  # "on a 4+"
        length += 0 if place.ahead(length + 1).start == after.end else 1
    counts = value.sense is Sense.NUMBER and after.sense is Sense.KIT and label.sense in NOUNS
    counts = counts and label.end < value.start  # as it is not in "AT5 gun"
    lettered = len(label.text) == 1 and place.glossary.has_guns  # "Combat Command R: 3 Shermans"
    counts = counts or (
        lettered and after.sense in (*NOUNS, Sense.TIMES) and not after.meaning.labels
    )
    named = value.meaning.size is not None or after.meaning.size not in (None, Size.ANY)
    if counts or (named and label.sense in NOUNS):  # "Armour: 3 Shermans", "Armour: A Sqn"
        return None
    return length, Sense.FIELD, (spec.name, said)


def _unlabelled(label: Token, place: Place, term: Term) -> Joined | None:
    """The "arrives" of "arrives on turn 3" is spare, since "turn" labels the same field."""
    if label.text == "on a" and place.after.meaning.kit:
        return place.read_as("on")  # a lorry, and not a 4+
    stem = term.spec.name.partition("_")[0]  # "arrives on a 4"
    later = (place.ahead(n).meaning.labels for n in (1, 2, 3, 4))
    spare = any(each and each.spec.name.partition("_")[0] == stem for each in later)
    if stem == "arrives" and not spare:  # "enter from the east", "Turn 4: 2 StuGs arrive"
        said = any(sets(t, stem) for t in place.done[-9:])
        ends = place.after.sense in MARKS and place.before.sense in NOUNS
        where = has([place.after], Sense.IN, Sense.ASIDE) and place.ahead(2).text == "the"
        spare = place.after.text == "from" or where or (said and ends)
    return (1, Sense.FILLER, None) if spare and label.sense is Sense.WORD else None


def bracketed_label(token: Token, place: Place) -> Joined | None:
    """That of "2 Panthers; (turn 5): a Tiger" is said of what follows it."""
    if token.sense is not Sense.OPEN or not place.done:
        return None
    fits = [place.ahead(n).sense for n in (1, 2, 3)] == [Sense.FIELD, Sense.CLOSE, Sense.COLON]
    parted = place.before.sense in (Sense.SEMICOLON, Sense.COMMA, Sense.STOP)
    return (3, Sense.FIELD, place.after.value) if fits and parted else None


RULES: tuple[Rule, ...] = (
    counted,
    _after_a_turn,
    _way_on,
    _value_first,
    _arrival,
    _label_last,
    _denied,
    _weapon,
    _sum,
    _equals,
    _unfielded_leader,
    _label_first,
)
