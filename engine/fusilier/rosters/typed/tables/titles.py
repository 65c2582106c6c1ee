"""What the title of a table's column says that it holds."""

import re
from enum import Enum, auto

from fusilier.rosters.lexicon import Lexicon, Term, split, squash
from fusilier.rosters.tabular.header import RANKS, ROLES, keys_of
from fusilier.rosters.typed.tokens import RATINGS


class Role(Enum):
    SIDE = auto()
    PARENT = auto()  # the body that its unit is in
    UNIT = auto()  # the body that the row's thing is in
    THING = auto()
    COUNT = auto()
    STANDS = auto()  # a count, or how many are in a body
    TALLY = auto()  # how many there are of what its title names
    STRENGTH = auto()
    MEASURE = auto()  # its title says of what: "Crew", "Rounds"
    PLAYER = auto()
    SIGN = auto()  # a tank's own name
    GUN = auto()
    FIELD = auto()
    SAID = auto()  # it is read as it is typed
    UNKEPT = auto()
    UNKNOWN = auto()


_TITLES = {
    **dict.fromkeys((*RANKS, *split("what, type, trooptype, vehicle, tank, afv")), Role.THING),
    **dict.fromkeys(split("stands, bases, models, vehicles, tanks"), Role.STANDS),
    **dict.fromkeys(ROLES["force"], Role.SIDE),
    **dict.fromkeys(ROLES["count"], Role.COUNT),
    **dict.fromkeys((*ROLES["notes"], *ROLES["kit"]), Role.SAID),
    **dict.fromkeys(split("weapons, equipment, support, transport, composition"), Role.SAID),
    **dict.fromkeys(split("player, who, owner, playedby, playername"), Role.PLAYER),
    **dict.fromkeys(split("callsign, tankname, nickname, turretno, turretnumber"), Role.SIGN),
    **dict.fromkeys(split("id, ref"), Role.UNKEPT),
    "crew": Role.MEASURE,
}


def role_of(title: str) -> Role | None:
    if title == "#":
        return Role.COUNT
    return next((_TITLES[key] for key in keys_of(title) if key in _TITLES), None)


def terms_of(title: str, lexicon: Lexicon) -> tuple[Term, ...]:
    """The field that it names, or each of those of "Reaction/Firepower/AT"."""
    if term := _term(title, lexicon):
        return (term,)
    terms = [_term(each, lexicon) for each in title.split("/")[:6]]
    return tuple(filter(None, terms)) if all(terms) else ()


def is_a_title(text: str, lexicon: Lexicon) -> bool:
    return bool(role_of(text) or terms_of(text, lexicon))


def _term(title: str, lexicon: Lexicon) -> Term | None:
    known = next((lexicon.titled[key] for key in keys_of(title) if key in lexicon.titled), None)
    if known or not 2 < len(short := squash(title)) < 9:
        return known
    letters = re.compile(".*".join(short))  # "Rct" and "Fire" are cut down from a rating's name
    cut = [term for name, term in lexicon.fields.items() if name in RATINGS and letters.match(name)]
    return cut[0] if len(cut) == 1 else None
