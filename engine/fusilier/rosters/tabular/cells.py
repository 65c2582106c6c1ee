"""The words in a sheet's cells, read as a typed list's are."""

import re
from itertools import takewhile

from fusilier.rosters.tabular.extras import take_vehicle
from fusilier.rosters.typed.cutting import cut
from fusilier.rosters.typed.glossary import MARKS, Glossary, Sense
from fusilier.rosters.typed.identifying import identify
from fusilier.rosters.typed.inheriting import take_after_a_weapon
from fusilier.rosters.typed.joining import Scanner
from fusilier.rosters.typed.joining.place import END
from fusilier.rosters.typed.kits import settle_mark
from fusilier.rosters.typed.line_remarks import rates_a_side
from fusilier.rosters.typed.lines import Lines
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.phrases import Phrases
from fusilier.rosters.typed.rows import LONGEST_LINE
from fusilier.rosters.typed.side_ratings import side_fields
from fusilier.rosters.typed.telling import setting_of
from fusilier.rosters.typed.tokens import Token, camps_in, gives, has, is_a_vehicle, sets

_GENERAL = ("general", True)
_SOME = re.compile(
    r"(?i)\((?:[1-9]|one|two) (?:x )?(?!crew|fig|m[ae]n\b|base|stand|p(?:oin)?t)[a-z]{4}"
)
_JOINTS = (Sense.IN, Sense.WITH, Sense.PLUS, Sense.AND)
_SEVERAL = "its name seems to list several things, and is taken as one"


class Cells:
    def __init__(self, glossary: Glossary) -> None:
        self._scanner, self._phrases = Scanner(glossary), Phrases(glossary)
        self._glossary, self._lines = glossary, Lines(glossary)

    def describe(self, part: Part, name: str) -> None:
        """Say what a name is the name of. The name itself stays as it is."""
        identify(part, self._scanner.scan(name), self._glossary)

    def names_a_vehicle(self, text: str) -> bool:
        return any(map(is_a_vehicle, self._scanner.scan(text)))

    def describe_row(self, part: Part, name: str) -> None:
        """As `describe`, for a name that may go on to weapons or transport: "6pdr + carrier"."""
        tokens = self._scanner.scan(name)
        identify(part, tokens, self._glossary)
        if self._glossary.vocabulary.solitary or not has(tokens, *_JOINTS):
            return
        read, *others = self._lines.parts(part.line, name, tokens) or [Part(0)]
        if (read.transport or read.arms) and not (others or read.parts or read.is_sized):
            part.kit, part.arms, part.on_foot = read.kit, read.arms, read.on_foot
            part.transport, part.aboard = read.transport, read.aboard
            part.name = read.name if read.transport else part.name
            part.size, part.plural, part.people = read.size, read.plural, read.people

    def settle(self, part: Part, unit: str) -> None:
        """Its mark, and what its bare calibre is of, once all of its row is read."""
        if part.is_any_gun:
            self.describe(body := Part(0, parts=[part]), unit)
            take_after_a_weapon(body)
        settle_mark(part, part.name or unit, self._glossary)
        if _SOME.search(part.name or unit) and not part.size:
            part.doubts.append("its bracket may be said of only some of it: give those a row")

    def take_count(self, part: Part, unit: str = "") -> None:
        """Where no column counts them, their name or their unit's may: "Pedyt x3", "3 Tigers"."""
        named = part.name or unit
        _take_count(part, named, self._scanner.scan(named))

    def take_bodies(self, unit: Part) -> None:
        """The rows of "2 x Rifle Bn" are those of each."""
        tokens = self._scanner.scan(unit.name)
        if has(tokens, Sense.COUNT) and has(tokens, Sense.BODY):
            _take_count(unit, unit.name, tokens)
            unit.doubts.append(f"all of its rows are taken {unit.copies} times over")

    def take_copies(self, part: Part) -> None:
        """Beside a column of strengths, only an "x" or letters count: "25pdr x2", "A-C Coys"."""
        tokens = self._scanner.scan(part.name)
        if has(tokens, Sense.COUNT) and not part.is_vehicle:
            _take_count(part, part.name, tokens)

    def take_figures(self, part: Part) -> None:
        """Where no column gives a strength, the name may: "CO + 5 figures", "8 figs, PIAT"."""
        tokens = self._scanner.scan(part.name)
        if not any(token.sense in (Sense.FIGURES, Sense.CREW) and token.value for token in tokens):
            return
        read, *others = self._lines.parts(part.line, part.name, tokens)
        if others or read.parts or read.transport or read.shares:
            part.doubts.append(_SEVERAL)
        else:
            part.name, part.figures, part.crew = read.name, read.figures, read.crew
            part.kit, part.arms, part.count = read.kit, part.arms + read.arms, read.count
            part.take_notes(read)

    def take_settings(self, part: Part, name: str) -> None:
        """A name's "general", or its "(elite)" or "- turn 3", sets what no column has set."""
        tokens = self._scanner.scan(name)
        if general := next((token for token in tokens if token.meaning.says == _GENERAL), None):
            part.assume_from_name(general.text, general=True)
        for link, phrase in list(cut(tokens))[0 if has(tokens[:1], Sense.FIELD) else 1 :]:
            said = [token for token in phrase if token.sense is not Sense.FILLER]
            if len(said) != 1 or link in (Sense.WITH, Sense.OR):
                continue
            (word,) = said
            if word.sense is Sense.VALUE and word.meaning.says:
                part.assume_from_name(word.text, **dict([word.meaning.says]))
            elif sets(word, "arrives", "arrives_on", "quality"):
                part.assume_from_name(word.text, **dict([word.value]))

    def take_weapon(self, part: Part, kind: str) -> None:
        """The end of "Heavy cavalry bow", in a column of types."""
        if part.kit and part.kit.kind in ("t", "s"):
            return  # a shooter's name says more: "Longbowmen, archers with bow"
        for token in self._scanner.scan(kind):
            if token.meaning.says and gives(token, "weapon"):
                part.assume_from_name(token.text, **dict([token.meaning.says]))

    def camps(self, name: str) -> set[str]:
        return camps_in(self._scanner.scan(name))

    def names_a_thing(self, text: str) -> bool:
        self.describe(part := Part(0), text)
        return part.is_known

    def gives_figures(self, text: str) -> bool:
        """Whether it counts some troops, or has a number and the name of a field."""
        tokens = self._scanner.scan(text[:200])
        numbered = has(tokens, Sense.NUMBER, Sense.COUNT)
        counts = has(tokens[:1], Sense.NUMBER, Sense.COUNT) and has(tokens[1:3], Sense.KIT)
        return counts or (numbered and rates_a_side(tokens)) or has(tokens, Sense.FIGURES)

    def only_sets_fields(self, text: str) -> bool:
        said = [t for t in self._scanner.scan(text) if t.sense not in (*MARKS, Sense.FILLER)]
        return bool(said) and all(t.sense in (Sense.FIELD, Sense.VALUE) for t in said)

    def side_fields(self, text: str) -> dict[str, object]:
        """What a title such as "Group North (7 CD, morale 15)" says of it."""
        return side_fields(self._scanner.scan(text[:LONGEST_LINE]), self._glossary.lexicon)

    def vehicle(self, owner: Part, text: str) -> Part | None:
        """The one sort that a cell names, as "2 carriers" does."""
        parts = self._lines.parts(owner.line, text, self._scanner.scan(text))
        alone = len(parts) == 1 and parts[0].is_vehicle and not parts[0].parts
        return parts[0] if alone else None

    def without_settings(self, weapons: str) -> tuple[str, str]:
        """The two halves of "25pdr (off table)" or "PIAT, elite"."""
        tokens = self._scanner.scan(weapons) if len(weapons) <= LONGEST_LINE else []
        end = list(takewhile(_may_end_a_cell, reversed(tokens)))[::-1]
        said = [token for token in end if setting_of(token)]
        named = tokens[: len(tokens) - len(end)][-1:]
        if not (said and has(named, Sense.KIT, Sense.CALIBRE)):
            return weapons, ""
        cut_at = next(token.start for token in end if token.sense is not Sense.CLOSE)
        return weapons[:cut_at].rstrip(), ", ".join(token.text for token in said)

    def weapons(self, owner: Part, record: dict[str, object]) -> list[Part]:
        """A cell that no other column rates may list several: "2 x Bren, PIAT"."""
        name = str(record.get("name", owner.name))
        phrases = (phrase for _, phrase in cut(self._scanner.scan(name)) if phrase)
        listed = [self._phrases.read(name, phrase, owner.line) for phrase in phrases]
        several = listed[1:] or any(each.count for each in listed)
        plain = all(each.kit and each.kit.is_weapon and each.figures is None for each in listed)
        if several and plain and "(" not in name and record.keys() == {"name"}:
            return listed
        weapon = Part(owner.line, name, fields=record)
        self.describe(weapon, name)
        if len({each.kit.family for each in listed if each.kit and not each.is_any_gun}) > 1:
            owner.doubts.append(f"“{name}” is taken as one weapon: give each a row")
        return [weapon]

    def annotate(self, part: Part, text: str) -> None:
        """Read text that is all said of one element, such as a Notes cell."""
        text = f"({text})"
        others = self._lines.parts(part.line, text, self._scanner.scan(text), part)
        named, part.parts = [each for each in (*part.parts, *others) if each is not part], []
        for each in named:
            if each.is_vehicle and not (each.parts or each.role):
                take_vehicle(part, each)
            else:
                part.unread.append(each.text)
        if part.shares:
            part.doubts.append("what is said of only some of it is not kept: give those a row")


def _may_end_a_cell(token: Token) -> bool:
    return token.sense in (*MARKS, Sense.FILLER, Sense.IN) or setting_of(token) is not None


def _take_count(part: Part, named: str, tokens: list[Token]) -> None:
    places = zip([END, *tokens], tokens, [*tokens[1:], END], strict=False)
    counts = [token for before, token, after in places if _counts(before, token, after)]
    if counts[1:]:
        part.doubts.append(_SEVERAL)
    elif counts and tokens[1:] and (counts[0].sense is Sense.COUNT or counts[0] is tokens[0]):
        name = re.sub(r"\( *\)|\[ *\]", "", named[: counts[0].start] + named[counts[0].end :])
        part.name, part.count = " ".join(name.split()), counts[0].value


def _counts(before: Token, token: Token, after: Token) -> bool:
    """The numbers of "Jeep 4x4", "3 Troop" and "Sherman (2)" count nothing."""
    if token.sense is Sense.COUNT:
        return Sense.NUMBER not in (before.sense, after.sense)
    return token.sense is Sense.NUMBER and after.sense is Sense.KIT
