"""Whose a thing is: "(player: Ann)", "Sherman (Ann)", "Ann - Sherman"."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from fusilier.rosters.lexicon import split
from fusilier.rosters.names import owner_of, owns
from fusilier.rosters.typed.glossary import MARKS, NOUNS, Glossary, Sense
from fusilier.rosters.typed.joining.pieces import is_a_post
from fusilier.rosters.typed.joining.place import END, LABEL_ENDS, Joined, Place, Rule
from fusilier.rosters.typed.tokens import (
    PHONETIC,
    TAKES,
    Token,
    has,
    is_of_sort,
    largest_body,
    names_a_model,
    words_in,
    words_of,
)
from fusilier.storage.files import shipped
from fusilier.vocabulary import Size

_PLAYER = re.compile(r"(?i)(player \w\b)(?: \(([^\W\d][\w ]{0,20})\))? ?[:–—-]")
_NAME = r"([^\W\d_]{2,15}(?: [A-Z][a-z]{0,14})?)"
# Where a list puts a player's name: before his troops, after them, or in brackets.
_PLACES = tuple(
    re.compile(each)
    for each in (
        rf"^(?:\d+[.)])?\W*{_NAME} ?[-–—:] ",
        rf" [-–—] {_NAME}(?: \([^()]*\)|, [a-z ]+)?\W*$",
        rf"\((?:[a-z ]+, )?{_NAME}\)",
    )
)
_HEADING = re.compile(r"(?i)\W*players\W*")
_BETWEEN = (Sense.COMMA, Sense.AND, Sense.PLUS)
_OF_A_PART = (Sense.HQ, Sense.COUNT, Sense.FIGURES, Sense.COLON, Sense.LEADER, Sense.COMMANDER)
_ONLY_A_PLAYER = {"played", "controlled"}  # and no officer
_HAVE_A_CARD = ("squadron", "sqn", "battery", "bty")
_GIVEN = re.compile(
    rf"(?!(?:{PHONETIC}) )[A-Z][a-z]+ "
    rf"(?P<verb>has|had|gets|drives|commanded|{'|'.join(TAKES)})"
    r"(?: (?:the|an?)(?= )|(?= \d+ Platoon))"
)
_PLAYED = re.compile(r"(?i)\bplayed by|\bplayer\b")


def named_in(rows: Sequence[str], glossary: Glossary) -> frozenset[str]:
    """Our first names, and any unknown name that a list puts just where it puts one of those."""
    if not glossary.has_guns:
        return frozenset()
    names, headed = set(first_names()), any(map(_HEADING.fullmatch, rows))
    for pattern in _PLACES:
        found = {name[1] for row in rows if (name := pattern.search(row[:200]))}
        strange = {name for name in found if _may_be_a_name(name, glossary)}
        signs = {name for name in strange if re.fullmatch(PHONETIC, name)}
        strange -= signs if len(signs) > 1 else set()  # by himself, Charlie may be a player
        if headed or (strange & first_names()):
            names |= {name for name in strange if len(name) < 6 or not name.endswith("s")}
    return frozenset(names)


def _may_be_a_name(name: str, glossary: Glossary) -> bool:
    """Of two words, as "Big Pete" and "Tom W" are, one must be a first name and neither a rank."""
    words = name.split()
    plain = name.istitle() and not any(glossary.meaning(word) for word in words if word[1:])
    return plain and (not words[1:] or not first_names().isdisjoint(words))


def _two_words(token: Token, place: Place) -> Joined | None:
    """ "Sherman - Big Pete", where the list's other tanks have their players there too."""
    name = f"{token.text} {place.after.text}"
    if name not in place.players or place.vocabulary.counts_figures:
        return None
    last = place.before.sense in (Sense.DASH, Sense.OPEN) and place.ahead(2).sense in MARKS
    first = not place.done and place.ahead(2).sense in LABEL_ENDS
    fits = (first or last) and names_a_model(place.tokens[:40])
    return (2 + first, Sense.FIELD, ("command", name)) if fits else None


def _several(token: Token, place: Place) -> Joined | None:
    """ "Ann & Ben: 2 Shermans" and "3 Shermans (players: Ann, Ben, Zofia)"."""
    told = token.text.lower() == "players" and place.before.sense is Sense.OPEN
    if not (told or (token.sense is Sense.WORD and place.before.sense in MARKS)):
        return None
    first = last = told + (told and place.after.sense is Sense.COLON)
    while last < 16 and place.ahead(last + 1).sense in _BETWEEN and _is_a_name(place, last + 2):
        last += 2
    names = [place.ahead(n).text for n in range(first, last + 1, 2)]
    if not (names[1:] and _is_a_name(place, first) and (told or place.players & set(names))):
        return None
    end, shares = place.ahead(last + 1), [(1, {"command": name}) for name in names]
    if not place.done:
        labels = end.sense in LABEL_ENDS and has(place.tokens, Sense.KIT, Sense.BODY)
        return (last + 2, Sense.SHARE, shares) if labels else None
    set_off = end.sense is Sense.CLOSE or (end is END and place.before.sense in LABEL_ENDS)
    theirs = has(place.done, Sense.KIT, Sense.BODY) and not has(place.done[:2], Sense.CAMP)
    return (last + 1, Sense.SHARE, shares) if set_off and theirs else None


def _is_a_name(place: Place, ahead: int) -> bool:
    token = place.ahead(ahead)
    return token.text in place.players or (token.sense is Sense.WORD and token.text.istitle())


def _player(token: Token, place: Place) -> Joined | None:
    """ "(player: Ann Lee)"."""
    set_off = place.before.sense in (Sense.OPEN, Sense.COMMA, Sense.DASH)
    set_off = set_off or (place.before.text in (".", ";", ":") and place.after.sense is Sense.COLON)
    if token.sense is not Sense.PLAYER or not set_off:
        return None
    first = length = 2 if place.after.sense is Sense.COLON else 1
    while length < 6 and place.ahead(length).sense not in MARKS:
        length += 1
    names = [place.ahead(n) for n in range(first, length)]
    named = names and (first == 2 or all(t.sense not in NOUNS for t in names))
    spoken = first == 1 and token.text.lower() == "players"  # "(players are German)"
    if spoken or not named or names[0].meaning.says or has(names[:1], Sense.SIDE):
        return None
    name = place.text[place.after.start : names[-1].end].strip(" :=‹")
    return length, Sense.FIELD, ("command", f"Player {name}" if len(name) == 1 else name)


def _leading_player(token: Token, place: Place) -> Joined | None:
    """ "Player 1 (Ann) - Sherman" gives the rest of its line to Ann."""
    found = not place.done and _PLAYER.match(place.text, token.start)
    if found and names_a_model(place.tokens):
        name = found[2] if found[2] and (found[2].isalpha() or found[2][0].isupper()) else found[1]
        return place.length_of(found), Sense.FIELD, ("command", name)
    return None


def _first_name(token: Token, place: Place) -> Joined | None:
    """One by itself, before some troops or after them. With a surname, it may be an officer's."""
    if token.text not in place.players:
        return None
    player = ("command", token.text.title())
    if not place.done and place.after.sense is Sense.OPEN and _has_a_post(place):
        ends = (n + 1 for n in (4, 5) if place.ahead(n).sense in LABEL_ENDS)
        length = next(ends, 0)  # "Ann (troop leader) - Sherman"
        return (length, Sense.FIELD, player) if length else None
    if _labels_troops(token, place):
        return 2, Sense.FIELD, player
    return (1, Sense.FIELD, player) if place.done and _follows_troops(token, place) else None


def _whose_tank(token: Token, place: Place) -> Joined | None:
    """ "Sherman (Nadia's tank)"."""
    owner = re.fullmatch(r"([A-Z][a-z]+)['’]s", token.text) if token.sense is Sense.WORD else None
    bracketed = (place.before.text, place.after.text, place.ahead(2).text) == ("(", "tank", ")")
    return (2, Sense.FIELD, ("command", owner[1])) if owner and bracketed else None


def _whose_body(token: Token, place: Place) -> Joined | None:
    """ "Ann's platoon". With a capital, as in "Howard's Company", it is that body's name."""
    name, body = (
        owner_of(token.text),
        next((t for t in (place.after, place.ahead(2)) if t.meaning.size), END),
    )
    if owns(token.text) and name in place.players and _is_all_of_theirs(place):
        return 2, Sense.FIELD, ("command", name)
    theirs = (body.text.islower() and not place.done) or names_a_model([place.after])
    fits = owns(token.text) and name in place.players and theirs
    return (1, Sense.FIELD, ("command", name)) if fits else None


def _is_all_of_theirs(place: Place) -> bool:
    """As the line "Ann's command:" says."""
    alone = not place.done and all(token.sense in MARKS for token in place.tokens[2:5])
    return alone and place.after.text.lower() == "command"


def _led_by(token: Token, place: Place) -> Joined | None:
    """ "A platoon led by Ann"."""
    name = place.after.text
    led = token.text == "led by" and place.ahead(2).sense in MARKS
    if led and name in place.players:
        return 2, Sense.FIELD, ("command", name.title())
    return None


def _labels_troops(name: Token, place: Place) -> bool:
    """The Mike of "Mike - 8 figs" is a company."""
    starts = not place.done or (place.before.text in (",", ";") and place.after.text == ":")
    if not (starts and name.sense is Sense.WORD and place.after.sense in LABEL_ENDS):
        return False
    following = [place.ahead(n) for n in range(2, 7)]
    numbered = following[0].sense is Sense.DESIGNATION and has(following, Sense.TROOPS)
    troops = numbered or has(following, Sense.KIT, Sense.BODY)
    return troops and following[0].sense is not Sense.FIGURES


def _follows_troops(name: Token, place: Place) -> bool:
    end = place.after
    beside = has(place.done[-2:-1], Sense.VALUE, Sense.FIELD) and place.before.sense is Sense.COMMA
    opens = place.before.sense is Sense.OPEN
    bracketed = (opens or beside) and end.sense is Sense.CLOSE  # "(hidden, Ann)"
    bracketed = bracketed or (opens and end.sense is Sense.COMMA and _is_a_setting(place.ahead(2)))
    posted = end.sense is Sense.COMMA and _has_a_post(place)
    bracketed = bracketed or (opens and posted)
    ends = end is END or posted or (end.sense is Sense.OPEN and name.sense is Sense.WORD)
    last = place.before.sense is Sense.DASH and ends and name.sense is not Sense.KIT
    last = last or _is_among_settings(name, place)
    recent = place.done[-8:]
    of_a_side = has(place.done[:2], Sense.CAMP) and not names_a_model(recent)
    if has(recent, Sense.LEADER, Sense.COMMANDER):  # "Sgt Mills (Ann): Cromwell"
        its_tank = names_a_model([*place.done[:2], *recent, *map(place.ahead, range(1, 5))])
        return (bracketed or last) and name.sense is Sense.WORD and its_tank
    troops = has(recent, Sense.KIT, Sense.BODY, Sense.TROOPS, Sense.BRANCH, Sense.MEN)
    troops = troops or any(token.text.lower() == "militia" for token in recent)
    return troops and not of_a_side and (bracketed or last)


def _has_a_post(place: Place) -> bool:
    """As the player of "Sherman - Ann, troop leader" has, where figures are not counted."""
    return not place.vocabulary.counts_figures and is_a_post(place.ahead(2), place)


def _is_among_settings(name: Token, place: Place) -> bool:
    """As in "A Squadron - Ann - arrives turn 3", which says nothing else but where it is."""
    if not (
        place.before.sense in MARKS and place.after.sense in MARKS and name.sense is Sense.WORD
    ):
        return False
    line = [*place.done[:20], *place.tokens[place.at + 1 : place.at + 20]]
    body = list(takewhile(lambda token: token.sense not in MARKS, line))
    others = [token for token in line[len(body) :] if token.sense is not Sense.NUMBER]
    named = any(
        token.sense is Sense.WORD and token.text.istitle() and not token.meaning.labels
        for token in others
    )
    plain = not (named or has(others, *NOUNS, Sense.FIGURES, Sense.CALIBRE))
    return plain and largest_body(body) > Size.SECTION and not has(body, Sense.HQ)


def _is_a_setting(token: Token) -> bool:
    return token.sense is Sense.VALUE or token.meaning.labels is not None


def _in_charge(_token: Token, place: Place) -> Joined | None:
    """Such as "commanded by Ann". With a rank or a surname, it is an officer."""
    clause = place.clause()
    if not (clause and place.glossary.has_guns and has(place.done, *NOUNS, Sense.DESIGNATION)):
        return None
    for name in (t for t in clause if t.text[0].isupper() and t.sense is Sense.WORD):
        first, about = owner_of(name.text), words_in([t for t in clause if t is not name])
        known = first in place.players and _may_have_a_player(place, bool(about))
        if (known or about & _ONLY_A_PLAYER) and about <= words_of("about-a-player"):
            return len(clause), Sense.FIELD, ("command", first)
    return None


def _may_have_a_player(place: Place, is_told: bool) -> bool:
    """Within a battalion, a name is an officer's. So it is where the line has its player too."""
    said = place.done
    one = largest_body(said) >= Size.BATTALION or has(said[:1], Sense.DESIGNATION)
    one = one or (is_told and any(t.meaning.spelling in _HAVE_A_CARD for t in said))
    unit = one and not has(said, *_OF_A_PART)
    piece = is_told and not place.vocabulary.counts_figures
    return (unit or piece) and not _PLAYED.search(place.text[place.after.start :][:80])


def _opening_player(token: Token, place: Place) -> Joined | None:
    """ "Ann takes 6th Battalion", and "Ann commands Able (Sherman)" where each tank is a unit."""
    if place.done or token.text not in place.players or place.after.text not in TAKES:
        return None
    first, named = place.ahead(2), place.tokens[2:9]
    one = first.sense in (Sense.WORD, Sense.KIT) and first.text[0].isupper()
    tank = one and names_a_model(named) and not place.vocabulary.counts_figures
    battery = any(each.meaning.spelling == "battery" for each in named[:4])
    large = battery or largest_body(named[:4]) >= Size.BATTALION
    recalls = place.text.find(".") == len(place.text.rstrip()) - 1  # it is listed elsewhere
    alone = sum(each.text in TAKES for each in place.tokens) == 1
    unit = first.sense is Sense.DESIGNATION and large and alone and not recalls
    return (2, Sense.FIELD, ("command", token.text)) if tank or unit else None


def _given_a_piece(token: Token, place: Place) -> Joined | None:
    """ "Ann has the Tiger" and "Zofia takes 7 Platoon", where each player has one piece."""
    if place.done or not place.glossary.has_pieces:
        return None
    if not (found := _GIVEN.match(place.text, token.start)):
        return None
    length = place.length_of(found)
    theirs = list(takewhile(lambda each: each.sense not in MARKS, place.tokens[length:][:6]))
    one = has(theirs, Sense.KIT, Sense.BODY) and not has(theirs, Sense.AND, Sense.EACH, Sense.VERB)
    named = token.sense in (Sense.WORD, Sense.KIT) and not is_of_sort(token, "pronoun")
    person = token.text in place.players or (named and found["verb"] not in ("has", "had"))
    return (length, Sense.FIELD, ("command", token.text)) if one and person else None


@cache
def first_names() -> frozenset[str]:
    return frozenset(split(shipped("catalogue/words.toml")["modern"]["players"]))


RULES: tuple[Rule, ...] = (
    _several,
    _player,
    _leading_player,
    _two_words,
    _first_name,
    _whose_tank,
    _whose_body,
    _led_by,
)
# These need the counts and fields about them to be joined first.
OF_CLAUSES: tuple[Rule, ...] = (_in_charge, _opening_player, _given_a_piece)
