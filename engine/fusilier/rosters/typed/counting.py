"""Whether a bare number in a name is a count, a strength, a cost or a designation."""

import re
from itertools import dropwhile, pairwise

from fusilier.rosters.totals import MOST_LIKELY_FIGURES
from fusilier.rosters.typed.cutting import AMOUNTS, SPARE
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.tokens import PLACINGS, Token, gives, has, is_a_letter, names_a_model
from fusilier.vocabulary import LARGEST_CREW, MOST_OF_A_KIND, MOST_STANDS, Size, Vocabulary

MOST_BARE_COUNT = 20  # above this, as in "352 Artillery", only a plural is counted
FEWEST_BARE_FIGURES = 4  # "A Coy 7" has seven figures, but "Rifle Coy 2" is the second
_A_DESIGNATION = 100  # and above, as in "Panzer Company 224"
_INCHES = (2, 3, 4)  # of mortars
_TANKS = range(5, MOST_BARE_COUNT + 1)  # "3 Sherman Troop" may be the third


def take_numbers(part: Part, name: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Give a part those at either end of its name. Returns what is left of the name."""
    name = _first_number(part, name if vocabulary.solitary else _so_many(part, name), vocabulary)
    if vocabulary.solitary and part.count is None:
        name = _before_its_type(part, name)
    return _last_number(part, name, vocabulary)


def _so_many(part: Part, name: list[Token]) -> list[Token]:
    """ "A three-tank troop" has three tanks, but "3 tank troops" are three troops."""
    at = next((n for n, (a, b) in enumerate(pairwise(name[:3])) if _counts_its_kit(a, b)), None)
    if at is None or not name[at + 2 :] or not name[-1].meaning.size:
        return name
    *before, number, noun = name[: at + 2]
    *sort, body = name[at + 2 :]
    if not (before or part.count or (sort and not body.meaning.plural) or number.text.isalpha()):
        return name
    if has(before, Sense.NUMBER):
        part.count, before[0].taken = before[0].value, "count"
    elif has(before, *NOUNS, Sense.WORD) or (body.meaning.plural and not part.count):
        return name
    part.in_each, number.taken, noun.taken, body.taken = number.value, "count", "type", "name"
    return sort if names_a_model(sort) or has(sort, Sense.CALIBRE) else [*sort, noun]


def _counts_its_kit(number: Token, noun: Token) -> bool:
    few = number.sense is Sense.NUMBER and 1 < number.value <= MOST_STANDS
    return few and noun.text in ("tank", "gun")


def _before_its_type(part: Part, name: list[Token]) -> list[Token]:
    """The number of "Elmeti  3  CP" counts them if it stands in a column, and else it may."""
    for before, number, code in zip(name, name[1:], name[2:], strict=False):
        if number.sense is Sense.NUMBER and gives(code, "type") and number.value <= MOST_BARE_COUNT:
            if number.start - before.end < 2:
                part.doubts.append(f"write “x{number.value}” if that is its count")
                return name
            part.count, number.taken = number.value, "count"
            return [token for token in name if token is not number]
    return name


def _first_number(part: Part, name: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Whether the number that starts a name is a count, or a designation as in "7 Platoon"."""
    said = list(dropwhile(lambda token: token.sense in SPARE, name))
    name = said if has(said[:1], *AMOUNTS) else name
    if name and part.count is not None:
        if vocabulary.solitary:
            return _without_figures(part, name)
        return _second_number(part, name, vocabulary.counts_figures)
    if not name:
        return name
    first, *rest = name
    things = any(token.sense in NOUNS or token.meaning.says for token in rest)
    if first.sense is Sense.VARIES and things:
        least = re.match(r"\d+(?=[-–]| or)", first.text)
        rest[0].taken = "count"
        stated = rest.pop(0).value if rest[0].sense is Sense.NUMBER else least and int(least[0])
        part.count, first.taken = stated or 1, "strange"
        part.doubts.append(f"“{first.text}” is no fixed count, so it is taken as {part.count}")
        return rest
    if first.sense is not Sense.NUMBER:
        return name
    placed = part.link in (Sense.OF, Sense.COLON) and all(gives(t, *PLACINGS) for t in rest)
    if (placed or not rest) and part.figures is None:  # "A Coy: 7 hidden"
        part.number, first.taken = first.value, "strength"
        return rest
    last = next((token for token in reversed(rest) if token.sense in NOUNS), (rest or name)[-1])
    many = last.meaning.plural or last.text.lower().endswith(("s", "men", "try")) or part.each
    many = many or (
        vocabulary.solitary and first.value < 100 and has(rest[:1], Sense.CAMP)
    )  # "48 Spanish"
    if rest and rest[0].meaning.size and rest[0].meaning.plural:
        last, many = rest[0], True  # "2 companies 5th DCLI"
    elif first.value > MOST_BARE_COUNT and has(rest[:1], Sense.BODY):
        last, many = rest[0], False  # "274 Battery guns"
    elif rest and first.value > 1 and not many and _is_numbered(rest[0], last):
        last = rest[0]
    if (last.meaning.size or 0) > Size.SECTION or last.text.lower() == "section":
        one = last is not rest[0] or first.text == "one" or Sense.OF in (t.sense for t in rest)
        one = one and first.value == 1
        if (last.meaning.size or 0) >= Size.BATTALION and not (last.meaning.plural or part.each):
            many = False  # "5 Seaforths"
        if not (many or one) and _has_a_model(rest[:1]) and _are_tanks(first, rest):
            part.count, first.taken, last.taken = first.value, "count", "type"
            return [token for token in rest if token is not last]  # "10 T-34 Company"
        if not (many or one):
            if last is not rest[0] and first.value <= MOST_BARE_COUNT and rest[0].text[0] != "(":
                few = first.value <= MOST_STANDS and (last.meaning.size or 0) <= Size.COMPANY
                (part.doubts if few else part.assumed).append(named_by(first))
            return name
    elif first.value > MOST_BARE_COUNT and not many:
        part.assume(named_by(first))
        return name
    part.count, part.bare_count, first.taken = first.value, first, "count"
    return rest


def _is_numbered(body: Token, last: Token) -> bool:
    """Whether a number names the body after it: "2 Para HQ", "7 RTR detachment", "4 Kp MMG"."""
    large = (body.meaning.size or 0) >= Size.BATTALION
    its_own = last.sense is Sense.HQ or last.meaning.size is Size.ANY
    return (large and its_own) or body.text in ("Kp", "Kompanie", "co")


def _last_number(part: Part, name: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """The number that ends "A Coy 7" or "Shermans 3", but not "Echelon 2"."""
    if len(name) < 2 or name[-1].sense is not Sense.NUMBER:
        return name
    *rest, noun, last = name
    solitary, counted = vocabulary.solitary, noun.sense is Sense.KIT and part.count
    small = (noun.meaning.size or 0) < Size.BATTALION  # or else it is as "StuG Abteilung 200"
    listed = counted or noun.meaning.plural or (noun.meaning.says and noun.text != "Tank")
    turret = last.value >= _A_DESIGNATION and not vocabulary.counts_figures  # "Panther 301"
    priced = last.value > MOST_LIKELY_FIGURES and not (turret and part.count is None)
    listed = listed or (_has_a_model(name) and priced and small)
    most = MOST_OF_A_KIND if part.count and gives(noun, "type") else MOST_STANDS  # or its VBU
    if (solitary or listed) and last.value > (most if solitary else MOST_BARE_COUNT):
        part.assume(f"{last.value} is taken as a cost, which is not kept")
        last.taken = "note"
        return name[:-1]
    if solitary:
        typed = noun.sense is Sense.VALUE and noun.text.isupper()  # "Samurai FP 2"
        if typed and part.count is None and "strength" not in part.fields:
            part.doubts.append(f"write “x{last.value}” or “VBU {last.value}”, whichever is meant")
        elif typed and "strength" not in part.fields:  # "3 Samurai FP 5"
            part.assume(f"{last.value} is taken as its VBU", strength=last.value)
            last.taken = "strength"
            if last.value > MOST_STANDS:
                part.doubts.append(f"check that {last.value} is its VBU, and not its cost")
            return name[:-1]
        return name
    if noun.sense in NOUNS and noun.meaning.plural and part.count is None:
        part.count, last.taken = last.value, "count"
        return name[:-1]
    body = noun.sense is Sense.HQ or (
        (rest or part.count) and 0 < (noun.meaning.size or 0) <= Size.COMPANY
    )
    served = noun.meaning.kit.is_weapon if noun.meaning.kit else noun.sense is Sense.CALIBRE
    if (
        served
        and not part.is_sized
        and vocabulary.counts_figures
        and 1 < last.value <= LARGEST_CREW
    ):
        part.figures, part.crew, last.taken = last.value, True, "strength"
        part.doubts.append(f"{last.value} is taken as its crew, and not as a count")
        return name[:-1]
    body = body or (noun.sense is Sense.BODY and len(noun.text) == 1)  # "A 8"
    body = body or (is_a_letter(noun) and any(t.meaning.size is Size.COMPANY for t in rest[-1:]))
    body = body and (vocabulary.counts_figures or (noun.meaning.size or 0) <= Size.SECTION)
    if body and part.figures is None and FEWEST_BARE_FIGURES <= last.value < _A_DESIGNATION:
        part.figures, last.taken = last.value, "strength"
        part.assume(f"{last.value} is its strength")
        return name[:-1]
    return name


def _without_figures(part: Part, name: list[Token]) -> list[Token]:
    """The second number of "3 x 16 pikemen" counts figures."""
    if not name[1:] or name[0].sense is not Sense.NUMBER:
        return name
    if name[0] is part.tokens[0]:
        part.doubts.append(f"{part.count} is taken as its count, and not {name[0].value}")
        return name
    part.figures, name[0].taken = name[0].value, "note"
    deep = any(t.meaning.kit and t.meaning.kit.kind in ("fp", "fl") for t in name)
    if deep and part.figures in (2, 3):
        part.doubts.append(f"its {part.figures} are taken as one unit: write “large” if it is one")
    return name[1:]


def _second_number(part: Part, name: list[Token], counts_figures: bool) -> list[Token]:
    """The number that follows a count says how many are in each, if it is no part of a name."""
    first, *rest = name
    if first.sense is Sense.NUMBER and not rest and part.figures is None:
        part.figures, first.taken = first.value, "strength"  # "3 x 10"
        return []
    if first.sense is not Sense.NUMBER or first.value > MOST_BARE_COUNT or not has(rest, *NOUNS):
        return name
    body = rest[-1].meaning
    several = (body.size and body.plural) or body.size is Size.SECTION
    if first is part.tokens[0] and several and part.figures is None:  # "3 Coys x 8"
        each, part.count, first.taken = part.count, first.value, "count"
        heavy = any(t.meaning.kit and not t.meaning.kit.is_hand_held for t in rest)
        men = body.size is Size.SECTION or (counts_figures and not heavy)
        part.figures, part.in_each = (each, None) if men else (None, each)
        return rest
    kinds = {token.meaning.kit.kind for token in rest if token.meaning.kit}
    if first.value in _INCHES and "mortar" in kinds and not has(rest, Sense.CALIBRE):
        part.doubts.append(f"“{first.text}” is taken as its calibre, and not as a count")
        return name
    if has(rest[:1], Sense.BODY) and not rest[0].meaning.plural:
        return name  # "1 x 7 Platoon"
    part.in_each, first.taken = first.value, "count"
    return rest


def _are_tanks(number: Token, name: list[Token]) -> bool:
    """ "3 Sherman Troop" may be the third, but no body goes by a number and a long name."""
    return number.value in _TANKS or (1 < number.value <= MOST_BARE_COUNT and len(name) > 3)


def _has_a_model(name: list[Token]) -> bool:
    kits = (token.meaning.kit for token in name if token.sense is Sense.KIT)
    return any(kit and kit.is_vehicle and not kit.general for kit in kits)


def named_by(number: Token) -> str:
    return f"{number.value} is part of its name; write “{number.value} x” if it is a count"
