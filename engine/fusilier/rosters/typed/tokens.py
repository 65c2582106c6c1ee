"""A line as tokens. Each holds its place in the line, so that no word can go missing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from fusilier.kit import FIGHTING_VEHICLES
from fusilier.rosters.lexicon import NUMBER, number, split
from fusilier.rosters.names import owns
from fusilier.rosters.remarks import Taken
from fusilier.rosters.typed.glossary import (
    ATOM,
    NOUNS,
    NUMERALS,
    Glossary,
    Meaning,
    Sense,
    extended,
)
from fusilier.rosters.typed.lookalikes import ends_an_entry, is_the_word
from fusilier.storage.files import shipped

TAG = re.compile(
    r"\{(unit|element|note|title|side|ok|count|figures|type|set)(?:(?<=count) (\d{1,4})"
    r"|(?<=figures) (\d{1,4})|(?:(?<=type)|(?<=set)) ([^{}]{1,200}))?\}"
    r"(?<!count\})(?<!figures\})(?<!type\})(?<!\{set\})"
)
SPACED_TAG = re.compile(f" ?{TAG.pattern}")
_LETTER = r"[^\W\d_]"
_INCH = rf"""["”″]|''|(?:inch(?:es)?|(?<=\d)in|in(?=\.? ?(?:mortar|gun|how)))(?!{_LETTER})"""
MONTHS = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|\w*ber)?"
_DITTO = r"""(?<=\s)["”〃](?=\s*$)"""
_PATTERNS = {
    # A page of some book, a share of the points, a depth in ranks, a way of basing or a delay.
    Sense.UNKEPT: (
        r"(?:p\.|page) ?\d{1,3}\b|\d{1,3}(?:\.\d)? ?%|(?:in )?\d ranks\b"
        r"|\d fig(?:ure)?s? to (?:a|the) base\b|\d turns?'? delay\b"
    ),
    Sense.CALIBRE: (
        r"""(?!(?<=["“])[2-9]\d["”])"""  # the mark after a quoted "88" is not for inches
        r"""(?!\d+ "[^\W\d][^"]{1,30}")"""  # nor is the one that opens a name
        rf"(?:\d\d/(?=\d\d ?p))?(?P<size>\d{{1,3}}(?:[.,]\d{{1,2}})?)[- ]?(?:(?P<inch>{_INCH})"
        rf"|(?P<measure>[mc]m|millimet(?:er|re)|p(?:oun)?de?r)s?(?!{_LETTER}))"
        r"|(?<!\w)(?P<bore>\.\d{2,3})(?: ?cal\w*|\b)"
    ),
    Sense.VARIES: r"\d{1,2}[-–]\d{1,2}(?![\w\"”″-])|^\d or \d(?= \w)|\d?d(?:3|6|10)(?:\+\d)?\b",
    Sense.DESIGNATION: (
        rf"(?:\d\d?(?:st|nd|rd|th)? )?(?:{MONTHS})\b,?"
        r"(?: \d\d?(?:st|nd|rd|th)?,?)? (?:19|20|')?\d\d\b"
        r"|\d{3,4} ?(?:[-–]|to) ?\d{2,4} ?(?:a\.?d|b\.?ce?)\b|\d{3,4}[-–]\d{2,4}\b"
        r"|\d+ ?(?-i:AD|BCE?)\b(?! ?\(\+)"
        r"|19[1-5]\d(?:[-/]\d\d)?\b(?! ?(?:p|fig|men))|"
        r"\d+(?:st|nd|rd|th|e|er|[eè]?re|[eè]me|[º°ª]|a(?= C))(?!\w)"
        r"|(?:n[or]\.? ?|#)\d+\b|\d{1,3}\.(?= ?\(?[^\W\d])"
        r"|\d\d?\.\d\d?\.(?:19)?\d\d\b|\d/(?-i:[IVX]+)\b|(?-i:[A-M])/\d+(?:st|nd|rd|th)\b"
        r"|[ivx]+/ ?\d+[a-e]\b|(?:[ivx]+|\d+(?:th)?)\.?(?:/\d+(?:st|nd|rd|th)?)+"
        r"|\d+\.\d+(?![\d.])"
        r"|(?:[ivx]+|\d+)\./(?=[^\W\d])|(?-i:[IVX]+)/(?=[^\W\d])|obr\.? ?(?:19)?\d\d\b|m19[34]\d\b"
        r"|\d{1,3},\d[05]0\b(?! ?p(?:oin)?ts?\b)"
        # Sizes of lorries, and marks.
        r"|(?:[12](?:[- ]1/2| ?½)|\d+(?:\.\d+)?)[- ]?(?:ton(?:ne)?r?s?|cwts?)\b|\d+(?:\.\d)?t\b"
        r"|[468]x[2468](?= [^\W\d])(?! (?:fig|m[ae]n|rifle|inf))"
        r"|(?:mk|mark|type|model|ausf|[vw]z)\.? ?(?:\d+|[ivx]+|[a-z])[a-z]?\b|l/\d\d\b"
    ),
    Sense.DITTO: _DITTO,
    Sense.NUMBER: rf"\d+|{NUMBER}(?!{_LETTER})",
    Sense.TIMES: rf"(?<=\d )(?-i:pcs?)\b|(?<= )\*(?= ?\d\d? *(?:$|[,;.(\[@=-]))|"
    r"(?:qty|quantity)\.?:?(?= ?\d)|"
    rf"[x×](?!{_LETTER})|×|(?<=\d)x|(?<=\d )x(?-i:(?=[A-Z][a-z]))|(?<=\d)\*(?= ?\w)",
}
_COMPILED = {sense: re.compile(pattern, re.IGNORECASE) for sense, pattern in _PATTERNS.items()}
_MARKS = {
    **dict.fromkeys(",/", Sense.COMMA),
    ";": Sense.SEMICOLON,
    **dict.fromkeys(":=", Sense.COLON),
    **dict.fromkeys("-–—|\t", Sense.DASH),
    **dict.fromkeys("+&", Sense.PLUS),
    **dict.fromkeys("([{", Sense.OPEN),
    **dict.fromkeys(")]}", Sense.CLOSE),
    **dict.fromkeys(".!", Sense.STOP),
    "?": Sense.WORD,
}
_GUTTER = r"(?<=[\w)]) {3,}(?=[\w.])"
_LEADER = re.compile(rf"(?:[.…_] ?){{3,}}(?=\w)|…+ ?(?=\w)|{_GUTTER}")  # what leads to a column
_START = re.compile(rf"[^\W_]|___|{_GUTTER}|{_DITTO}|[×*#…{re.escape(''.join(_MARKS))}]")
_ORDINAL = re.compile(r"(\d+)(?:\.|/I)")
PLACINGS = ("hidden", "dug_in", "off_table")  # the fields that say how troops are set down
RATINGS = {"reaction", "firepower", "anti_tank", "cohesion", "gun", "armour", "impetus", "vd"}
SCALE = r"(?:1|one|each) (?:stand|base|model|fig\w*) ?="  # how a note of it starts
PHONETIC = "Able|Baker|Charlie|Dog|Easy|Fox|George|How|Item|King|Love"  # American companies
_GAP = re.compile(r"(?: (?=/ \D)|[-_./'’ \xa0]{0,3})\u200b*")
_GLUED = re.compile(r"(?:(?![x×]\d)[^\W_]|[\u0300-\u036f]|[-/'’](?![x×]\d)(?=[^\W_]))*", re.I)
_TAIL = re.compile(
    r"(?:(?!/\d ?[x×] ?[^\W\d]|(?<=[^\W\d])/\d [^\W\d])"  # "2 x Sherman/1 x Firefly"
    r"/\d+(?!\d| (?:crew|fig)\w*\b(?! \d))|(?<=\d\d)-\d\d?\b|(?<=LVT)-\d\b|(?<=\(A\))-\d\b"
    r"|(?![x×]\d)[^\W_]|['’]s\b)*",
    re.IGNORECASE,
)
# The end of a German compound, such as "Panzerdivision", which is then read as two words.
_COMPOUND = re.compile(
    r"(?i)(?<=[a-z])(?:division|regiment|bataillon|abteilung|kompanie|batterie|zug)$"
)
_ELIDED = re.compile(r"(?<!\w)[dl]['’](?=[^\W\d])")  # as in "2 unités d'archers"
_QUOTED = re.compile(
    rf"""(?<=["“])(?!(?i:{NUMBER}) )([A-Z][a-z]+) \d(?=["”](?! ?(?i:mortar|gun|how)))"""
)
_ONE_NAME = re.compile("(?<=‹)[^‹›]{1,40}(?=›)")  # as a table's call signs are written out
_CALL_SIGN = re.compile(
    r"[Cc]all ?sign [A-Z\d]\w*(?: (?:\d|One|Two|Three|Four|Five)(?= *(?:$|[-–,.:;()])))?"
)
TAKES = ("commands", "takes", "plays")  # what a player does with his troops
_OPENING = re.compile(rf"[\W\d]{{0,9}}(?:\w{{1,15}} (?:{'|'.join(TAKES)}) )?")
_LORRY = re.compile(r"(?i)\dx\d|\d+t\b")
_BEFORE_A_MARK = ("ausf", "mk", "mark")
_POUNDERS = {2: 40, 3: 47, 6: 57, 17: 76, 18: 84, 25: 88, 60: 127}


@dataclass(eq=False, slots=True)
class Token:
    sense: Sense
    start: int
    end: int
    text: str
    meaning: Meaning = Meaning()  # noqa: RUF009 (it is frozen)
    value: Any = None  # of a number, a calibre, a field or a tag
    taken: Taken = "joint"


def has(tokens: Iterable[Token], *senses: Sense) -> bool:
    return any(token.sense in senses for token in tokens)


def gives(token: Token, *fields: str) -> bool:
    """Whether it is by itself a value of one of these fields, as "longbow" is of a weapon."""
    says = token.meaning.says
    return token.sense is Sense.VALUE and says is not None and says[0] in fields


def sets(token: Token, *fields: str) -> bool:
    """Whether it is one of these fields together with its value, as "turn 3" is."""
    return token.sense is Sense.FIELD and token.value[0] in fields


def is_a_letter(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isupper()


def is_a_vehicle(token: Token) -> bool:
    return token.meaning.kit is not None and token.meaning.kit.is_vehicle


def is_armour(token: Token) -> bool:
    return token.meaning.kit is not None and token.meaning.kit.kind in FIGHTING_VEHICLES


def is_an_unkept_leader(token: Token) -> bool:
    """As "leaders" is, in a game that fields none."""
    return token.sense is Sense.UNKEPT and token.text.lower().startswith("leader")


def is_common_word(token: Token) -> bool:
    """Whether it is unknown, and no proper name."""
    return token.sense is Sense.WORD and token.text.islower()


@cache
def words_of(sort: str) -> frozenset[str]:
    return frozenset(split(shipped("catalogue/words.toml")["sentences"][sort]))


def is_of_sort(token: Token, *sorts: str) -> bool:
    lettered = token.text.isupper() and token.text != "I"  # "A Company", "AT"
    return not lettered and any(token.text.lower() in words_of(sort) for sort in sorts)


def words_in(tokens: Iterable[Token]) -> set[str]:
    return {word for token in tokens for word in re.findall(r"\w+", token.text.lower())}


def count_before(count: int, thing: Token) -> Token:
    """A count that the text gives elsewhere, and which takes up no room in it."""
    return Token(Sense.COUNT, thing.start, thing.start, f"{count} x ", value=count)


def camps_in(tokens: Iterable[Token]) -> set[str]:
    return {token.meaning.camp for token in tokens if token.sense is Sense.CAMP}


def largest_body(tokens: Iterable[Token]) -> int:
    return max((token.meaning.size or 0 for token in tokens), default=0)


def names_a_model(tokens: Iterable[Token]) -> bool:
    return any(token.meaning.kit and not token.meaning.kit.general for token in tokens)


def bracketed(tokens: Iterable[Token]) -> Iterator[bool]:
    """Whether a bracket is open after each. One that closes nothing, as in "a)", is passed over."""
    depth = 0
    for token in tokens:
        depth = max(0, depth + (token.sense is Sense.OPEN) - (token.sense is Sense.CLOSE))
        yield depth > 0


def tokens_of(text: str, glossary: Glossary, start: int = 0) -> Iterator[Token]:
    is_rating = False  # the numbers of "VD 3. Pilum" and "VBU 4/I 2" are no ordinals
    while found := _START.search(text, start):
        token = _token(text, found.start(), glossary)
        ordinal = token and _ORDINAL.fullmatch(token.text)
        if (
            token
            and ordinal
            and (
                is_rating
                or _counts(text, token, glossary)
                or ends_an_entry(text, token.start, token.end)
            )
        ):
            digits, at = ordinal[1], token.start
            token = Token(Sense.NUMBER, at, at + len(digits), digits, value=int(digits))
        start = token.end if token else found.end()
        if token:
            glued = text[start : start + 1].isdigit()  # "AT5"
            labels = token.meaning.labels is not None and (token.sense not in NOUNS or glued)
            is_rating = labels or (is_rating and token.sense in (Sense.COLON, Sense.OF))
            yield token


def _counts(text: str, ordinal: Token, glossary: Glossary) -> bool:
    """As the 3 of "Knights: 3. Archers: 2" does, in an army that has no "3. Kompanie"."""
    return not glossary.has_guns and text[max(0, ordinal.start - 2) : ordinal.start] in (": ", "- ")


def _token(text: str, at: int, glossary: Glossary) -> Token | None:
    """The longest reading of what starts here. None for a mark that means nothing here."""
    if tag := TAG.match(text, at):
        said = tag[2] or tag[3] or tag[4]
        return Token(Sense.TAG, at, tag.end(), tag[0], value=(tag[1], said))
    if leader := _LEADER.match(text, at):
        if leader[0].isspace() and not glossary.has_guns:
            return None  # an ancient list's columns are told by what is in them
        return Token(Sense.DASH, at, leader.end(), leader[0])
    if _ELIDED.match(text, at):
        return Token(Sense.FILLER, at, at + 2, text[at : at + 2])
    if sign := _call_sign(text, at, glossary):
        return sign
    readings = [
        each for each in (_known(text, at, glossary), _measured(text, at, glossary)) if each
    ]
    if readings:
        return max(readings, key=lambda token: token.end)
    if text[at].isalnum():
        end = _end(_GLUED, text, at + 1)
        if body := _COMPOUND.search(text, at + 4, end):
            meaning = glossary.meaning(text[at : body.start()]) or Meaning()
            return Token(meaning.sense, at, body.start(), text[at : body.start()], meaning)
        return Token(Sense.WORD, at, end, text[at:end])
    if (sense := _MARKS.get(text[at])) is None:
        return None
    within_word = text[at - 1 : at].isalnum() and text[at + 1 : at + 2].isalpha()
    if within_word and text[at] in "-.":
        return None
    return Token(sense, at, at + 1, text[at])


def _call_sign(text: str, at: int, glossary: Glossary) -> Token | None:
    """One word, so that no part of it is a count, a calibre or a Weasel."""
    if quoted := _ONE_NAME.match(text, at):
        return Token(Sense.WORD, at, quoted.end(), quoted[0])
    if quoted := _QUOTED.match(text, at):
        known = glossary.meaning(quoted[0]) or glossary.meaning(quoted[1]) or Meaning()
        return None if known.sense in NOUNS else Token(Sense.WORD, at, quoted.end(), quoted[0])
    if not (told := _CALL_SIGN.match(text, at)):
        return None
    if _OPENING.fullmatch(text, 0, at):  # it names the tank that follows
        return Token(Sense.WORD, at, told.end() + text.startswith(",", told.end()), told[0])
    set_off = text.endswith((", ", "(", "[", "- ", "– "), 0, at)
    return Token(Sense.UNKEPT if set_off else Sense.WORD, at, told.end(), told[0])


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _measured(text: str, at: int, glossary: Glossary) -> Token | None:
    for sense, pattern in _COMPILED.items():
        if sense is Sense.CALIBRE and not glossary.has_guns:
            continue  # "2 CM" is cavalry
        if sense is Sense.DESIGNATION and not glossary.has_guns and _LORRY.match(text, at):
            continue  # "4x4 spearmen" and "3T" are no lorry
        if found := pattern.match(text, at):
            token = Token(sense, at, found.end(), found[0])
            if sense is Sense.CALIBRE:
                token.value = _millimetres(found)
            elif sense is Sense.NUMBER:
                token.value = number(found[0][:12])
            return token
    return None


def _millimetres(found: re.Match[str]) -> float:
    if found["bore"]:
        return float(found["bore"]) * 25.4
    size, measure = float(found["size"].replace(",", ".")), (found["measure"] or "").lower()
    if measure.startswith("p"):
        return _POUNDERS.get(int(size), 75)
    return min(999, size * {"m": 1, "c": 10}.get(measure[:1], 25.4))


def _known(text: str, at: int, glossary: Glossary) -> Token | None:
    """The longest word of the glossary that starts here, however it is spaced."""
    best, word, place, is_a_mark = None, "", at, False
    while (atom := ATOM.match(text, place)) and atom[0]:
        longer = extended(word, atom[0])
        if is_a_mark and re.fullmatch("[1-9]", atom[0]) and longer not in glossary.meanings:
            longer = extended(word, NUMERALS[int(atom[0]) - 1])  # "Churchill Mk 3"
        is_a_mark = atom[0].lower() in ("mk", "mark")
        meaning = glossary.meanings.get(longer) or _with_mark(longer, atom[0], glossary)
        if meaning and is_the_word(text, at, atom.end(), meaning):
            best = (meaning, atom.end())
        if longer in glossary.beginnings:
            word = longer
        elif not (best and best[0].kit and atom[0].lower() in _BEFORE_A_MARK):
            break
        place = _end(_GAP, text, atom.end())
    if not best:
        return None
    meaning, end = best
    rates = meaning.labels is not None and re.match(r"\d\d?\b(?!:)", text[end : end + 3])  # "AT9"
    if meaning.sense is Sense.KIT and not rates:
        end = _end(_TAIL, text, end)  # the A1 of M4A1, and the /17 of 251/17
    elif meaning.spelling.endswith("/") and text[end : end + 1] == "/":
        end += 1
    elif text[end : end + 2] in ("'s", "’s"):
        end += 2
    owner = meaning.sense is Sense.VALUE or (
        meaning.sense is Sense.LEADER and not glossary.has_guns
    )
    if owner and owns(text[at:end]):
        meaning = Meaning()  # "Green's forces", "the Duke's retinue"
    return Token(meaning.sense, at, end, text[at:end], meaning, meaning.number or None)


def _with_mark(word: str, last: str, glossary: Glossary) -> Meaning | None:
    """A vehicle with its mark's letter run on, as in "PzIVH"."""
    found = len(last) > 2 and re.fullmatch(r"(.{2,}?[iv])[a-hj-n]s?", word)  # not "Tiger I in"
    meaning = glossary.meanings.get(found[1]) if found else None
    return meaning if meaning and meaning.kit and meaning.kit.is_vehicle else None
