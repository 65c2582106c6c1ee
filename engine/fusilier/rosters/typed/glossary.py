"""Every word that the reader knows in one game, and what each means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from fusilier.battle import Rules
from fusilier.game import AnyGame
from fusilier.kit import Kit
from fusilier.rosters.catalogue import IGNORED, Additions, catalogue
from fusilier.rosters.lexicon import Lexicon, Term, split, squash
from fusilier.rosters.typed.models import mark_meant
from fusilier.storage.files import shipped
from fusilier.vocabulary import Size

# A run of letters or of digits, or the (t) of 38(t).
ATOM = re.compile(r"(?:[^\W\d_][\u0300-\u036f]*)+|\d+|\([a-z]\)|(?<=\w)\([AT]\)")
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_GERMAN_MARK = re.compile(r"(^Panzer|(?:panzer|StuG)(?= \w+[ /])) (I{1,3}|IV|VI?)\b")
_NO_SLIPS = ("turn", "turns", "lost", "later")  # though they are like Turan and Locust
NEAR_ENOUGH = 80  # of 100, for a spelling to be offered


class Sense(StrEnum):
    """Those in lower case head the lists of `catalogue/words.toml`."""

    WORD = "WORD"  # unknown
    NUMBER = "NUMBER"
    COUNT = "COUNT"  # "3 x"
    TIMES = "TIMES"
    DESIGNATION = "DESIGNATION"  # "2nd", "II/916"
    CALIBRE = "CALIBRE"
    FIELD = "FIELD"  # "gun 2"
    VALUE = "VALUE"  # "elite"
    SHARE = "SHARE"  # "2 hidden"
    TAG = "TAG"
    KIT = "KIT"
    BODY = "BODY"
    CAMP = "CAMP"
    COMMA = "COMMA"
    SEMICOLON = "SEMICOLON"
    COLON = "COLON"
    DASH = "DASH"
    PLUS = "PLUS"
    STOP = "STOP"
    OPEN = "OPEN"
    CLOSE = "CLOSE"
    FIGURES = "figures"
    CREW = "crew"
    ROUNDS = "rounds"
    COST = "cost"
    UNKEPT = "unkept"  # a figure that the game has no use for
    DITTO = "ditto"
    LESS = "less"  # what is taken from that: "less one company"
    EACH = "each"
    IN_ALL = "in-all"
    HQ = "hq"
    TROOPS = "troops"
    BRANCH = "branch"  # "support", which may be on foot or not
    MEN = "men"
    LEADER = "leader"
    COMMANDER = "commander"
    OBSERVER = "observer"
    AND = "and"
    WITH = "with"
    INCLUDING = "including"
    IN = "in"
    OF = "of"
    OR = "or"
    ASIDE = "aside"
    LEAD_IN = "lead-in"
    VERB = "verb"
    OPTION = "option"
    FILLER = "filler"
    TRAIT = "trait"  # it describes a thing, and changes nothing that the game keeps
    VARIES = "varies"
    PLAYER = "player"
    SIDE = "side"


PEOPLE = (Sense.MEN, Sense.LEADER, Sense.COMMANDER, Sense.OBSERVER)
NOUNS = (Sense.KIT, Sense.BODY, Sense.HQ, Sense.TROOPS, Sense.BRANCH, *PEOPLE)
COUNTS = (Sense.NUMBER, Sense.COUNT)
COMMAS = (Sense.COMMA, Sense.SEMICOLON, Sense.AND, Sense.PLUS)  # and what serves as one
PAUSES = (Sense.COMMA, Sense.SEMICOLON, Sense.STOP)
MARKS = (
    *(Sense.COMMA, Sense.SEMICOLON, Sense.COLON, Sense.DASH),
    *(Sense.PLUS, Sense.STOP, Sense.OPEN, Sense.CLOSE),
)
_HAVE_PLURALS = (
    *NOUNS,
    Sense.FIGURES,
    Sense.CREW,
    Sense.ROUNDS,
    Sense.CAMP,
    Sense.OPTION,
    Sense.TRAIT,
)


@dataclass(frozen=True)
class Meaning:
    """Beside its sense, a word may be a field's value, or a field's label, as "gun" is."""

    sense: Sense = Sense.WORD
    spelling: str = ""
    plural: bool = False
    kit: Kit | None = None
    size: Size | None = None
    camp: str = ""
    number: int = 0
    says: tuple[str, object] | None = None
    labels: Term | None = None


def key(text: str) -> str:
    """What a word is looked up by, so that "Pz.Kpfw. IV" is "PzKpfwIV", but 251/1 is not 2511."""
    found = ""
    for atom in ATOM.findall(text):
        found = extended(found, atom)
    return found


def extended(start: str, atom: str) -> str:
    if start[-1:].isdigit() and atom[0].isdigit():
        return f"{start}/{atom}"
    return start + (atom.lower() if atom.isascii() and atom.isalnum() else squash(atom))


def _in_figures(name: str) -> str:
    """ "Panzer 4 D". A bare "Churchill 2" is left alone, as it may be a troop's second tank."""
    return _GERMAN_MARK.sub(lambda mark: f"{mark[1]} {NUMERALS.index(mark[2]) + 1}", name)


class Glossary:
    def __init__(self, lexicon: Lexicon, added: Additions) -> None:
        self.lexicon, self.vocabulary = lexicon, lexicon.vocabulary
        self.has_pieces = "player" in lexicon.fields  # each player has one of their own
        self._words = shipped("catalogue/words.toml")
        kits = catalogue(self.vocabulary.catalogue)
        self.classes = list(dict.fromkeys(kit.kind for kit in kits))  # the first outranks the rest
        self.kits = (*kits, *(kit for kit in added.kit if kit.kind in self.classes))
        self.has_guns = any(kit.calibre for kit in kits)
        self.meanings = {key(each.spelling): each for each in (*self._everyday(), *self._kit())}
        self._add_plurals()
        self._add_fields()
        for word, meant in added.words:
            like = Meaning(Sense.FILLER) if meant == IGNORED else self.meaning(meant)
            if like and key(word):
                self.meanings[key(word)] = replace(like, spelling=word)
        self._add_plurals()
        self.beginnings = {word[:n] for word in self.meanings for n in range(1, len(word) + 1)}

    def meaning(self, text: str) -> Meaning | None:
        return self.meanings.get(key(text))

    def entry(self, name: str) -> Kit:
        """By its name in the catalogue, which no taught word can hide."""
        return self._entries[name]

    def says(self, text: str) -> tuple[str, object] | None:
        """The field that some words set in this game, and its value."""
        meaning = self.meaning(text)
        return meaning.says if meaning else None

    def variant(self, kit: Kit, name: str, weapon: object = None) -> Kit:
        """The mark that has this gun, as a Sherman "with a 76mm gun" is a Sherman 76."""
        if kit.general or not kit.is_vehicle or kit.kind == "soft-vehicle":
            return kit
        if row := re.search(r"(\d+)mm", str(weapon)):  # of a game's own table
            kit, name = kit.but(calibre=int(row[1])), f"{name} {weapon}"
        return mark_meant(kit, name, self.marks_of(kit))

    def marks_of(self, kit: Kit) -> list[Kit]:
        return self._marks.get(kit.model, [])

    def foremost(self, kits: list[Kit]) -> Kit:
        """Of several that one name holds, the one that says most."""
        return min(kits, key=lambda kit: (kit.general, self.classes.index(kit.kind)))

    def strange(self, text: str) -> str:
        """The words of a short note that are not known. A long one has too many to teach."""
        unknown = [word for word in text.split() if not self.meaning(word) and len(key(word)) > 1]
        return " ".join(unknown) if len(text.split()) <= 3 and not self.meaning(text) else ""

    def nearest(self, text: str) -> tuple[str, ...]:
        """Known words that some strange ones may be a slip for, the likeliest first."""
        if not text:
            return ()
        from rapidfuzz import fuzz, process  # not paid for by a list with no strange word

        wanted = [each for each in map(key, (text, *text.split()[:4])) if len(each) > 3]
        wanted = [each for each in wanted if each not in _NO_SLIPS]
        hits = [
            (-score, self._offers[found])
            for each in dict.fromkeys(wanted)
            for found, score, _ in process.extract(
                each, self._offered, scorer=fuzz.ratio, score_cutoff=NEAR_ENOUGH, limit=5
            )
            if found[0] == each[0] and len(found) > 4 and not found[:-2].startswith(each)
        ]
        return tuple(dict.fromkeys(word for _, word in sorted(hits)))[:3]

    @cached_property
    def _marks(self) -> dict[str, list[Kit]]:
        marks: dict[str, list[Kit]] = {}
        for kit in self._entries.values():
            marks.setdefault(kit.model, []).append(kit)
        return marks

    @cached_property
    def _entries(self) -> dict[str, Kit]:
        return {kit.name: kit for kit in self.kits}  # a player's own replaces ours

    @cached_property
    def _offers(self) -> dict[str, str]:
        senses = (Sense.KIT, Sense.VALUE, *(() if self.vocabulary.solitary else NOUNS))
        return {
            word: meaning.spelling
            for word, meaning in self.meanings.items()
            if meaning.sense in senses
        }

    @cached_property
    def _offered(self) -> list[str]:
        return list(self._offers)

    def _everyday(self) -> Iterator[Meaning]:
        words = self._words
        for sense, listed in words["words"].items():
            yield from (Meaning(Sense(sense), word) for word in split(listed))
        for value, listed in words["numbers"].items():
            yield from (Meaning(Sense.NUMBER, word, number=int(value)) for word in split(listed))
        for size, listed in words["sizes"].items():
            yield from (Meaning(Sense.BODY, w, size=Size[size.upper()]) for w in split(listed))
        for camp, listed in words["camps"].items():
            yield from (Meaning(Sense.CAMP, word, camp=camp) for word in split(listed))
        if self.vocabulary.solitary:
            for people in words["ancients"]["peoples"]:
                yield from (Meaning(Sense.CAMP, word, camp=people) for word in split(people))
            for sense in (Sense.TROOPS, Sense.TRAIT, Sense.LEADER):
                yield from (Meaning(sense, word) for word in split(words["ancients"][sense]))
            units = split(words["ancients"]["units"])
            yield from (Meaning(Sense.BODY, word, size=Size.SECTION) for word in units)
        else:
            regiments = split(words["modern"]["regiments"])
            yield from (Meaning(Sense.BODY, word, size=Size.REGIMENT) for word in regiments)
        yield from (Meaning(Sense.UNKEPT, word) for word in split(self.vocabulary.unkept))

    def _kit(self) -> Iterator[Meaning]:
        for kit in self.kits:
            names = (kit.name, *split(kit.also))
            for name in dict.fromkeys((*names, *map(_in_figures, names))):
                yield from (Meaning(Sense.KIT, way, kit=kit) for way in self._spellings(name))

    def _spellings(self, name: str) -> Iterator[str]:
        yield name
        for usual, others in self._words["spellings"].items():
            if usual.startswith("-") and usual in name:
                yield from (name.replace(usual, f"-{other}") for other in split(others))
            elif name.startswith(f"{usual} "):
                ways = (name.replace(usual, other).strip() for other in split(others))
                yield from (way for way in ways if not re.match(r"\d\d?\b", way))

    def _add_plurals(self) -> None:
        for word, meaning in list(self.meanings.items()):
            if meaning.sense not in _HAVE_PLURALS or meaning.plural or len(word) < 2:
                continue
            ending = "es" if word.endswith(("ch", "x", "s")) else "s"
            many = replace(meaning, plural=True)
            self.meanings.setdefault(word + ending, many)
            if word.endswith("arch") or (meaning.kit and meaning.spelling[-1].isupper()):
                self.meanings.setdefault(f"{word}s", many)
            if word.endswith("y"):
                self.meanings.setdefault(f"{word[:-1]}ies", many)

    def _add_fields(self) -> None:
        for name, term in self.lexicon.fields.items():
            spec = term.spec
            if spec.kind == "switch":
                for word in term.words:
                    self._add(word, says=(name, True))
            elif spec.kind == "choice" and max(map(len, spec.choices), default=2) > 1:
                # A choice of letters, as armour is, needs its label: a letter could be anything.
                for word, choice in self.lexicon.spellings(spec):
                    self._add(word, says=(name, choice))
            if spec.kind == "switch" or spec.hint.rows_of or spec.hint.links_element:
                continue
            for word in term.words:
                if spec.kind != "text" or " " in word:  # alone, "command" is a noun
                    self._add(word, labels=term)

    def _add(
        self, word: str, says: tuple[str, object] | None = None, labels: Term | None = None
    ) -> None:
        known = self.meanings.get(key(word), Meaning(spelling=word))
        if says and known.sense in (Sense.WORD, Sense.FILLER, Sense.TRAIT):
            known = replace(known, sense=Sense.VALUE)
            if self.meanings.get(f"{key(word)}s", known).sense in (Sense.VALUE, Sense.TRAIT):
                self.meanings[f"{key(word)}s"] = replace(known, says=says)
        both = replace(known, says=known.says or says, labels=known.labels or labels)
        self.meanings[key(word)] = both


def glossary_for(game: AnyGame, rules: Rules | None, added: Additions) -> Glossary:
    """The last few are kept, since the preview reads its list again at every pause."""
    return _glossary(game, _Held(rules or game.rules), added)


@dataclass(frozen=True)
class _Held:
    """Rules as a key to a cache, though their tables cannot be hashed."""

    rules: Rules

    def __hash__(self) -> int:
        return 0


@lru_cache(maxsize=8)
def _glossary(game: AnyGame, held: _Held, added: Additions) -> Glossary:
    return Glossary(Lexicon(game, held.rules), added)
