"""A phrase: the words between two marks or joining words, and the one thing that they name."""

import re
import unicodedata
from string import ascii_uppercase

from fusilier.rosters.typed.counting import take_numbers
from fusilier.rosters.typed.cutting import AMOUNTS, SPARE, is_aside
from fusilier.rosters.typed.doubting import doubt_its_cost, doubt_numbers, doubt_words
from fusilier.rosters.typed.glossary import COUNTS, NOUNS, PEOPLE, Glossary, Sense
from fusilier.rosters.typed.identifying import identify
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.tokens import PHONETIC, Token, has, is_an_unkept_leader, names_a_model
from fusilier.vocabulary import Size

_COUNTERS = ("unit", "units", "Units", "bases", "stands", "Einheit", "Einheiten")
_DICE = re.compile(r"[2-9]/1?\d/1?\d")  # "Tiger 9/7/10"
_ORDINARY = re.compile(r"(?i)^(?:standard|more|normal) units? (?:of )?")  # which is no name
_WHO = (Sense.CAMP, Sense.TROOPS, Sense.TRAIT)  # may stand before a weapon that names its men


class Phrases:
    """Reads phrases in one game's words."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary, self._vocabulary = glossary, glossary.vocabulary
        # The words that set a field wherever they stand. A noun does so only on its own.
        self._plain: tuple[Sense, ...] = (Sense.VALUE, Sense.PLAYER)
        if self._vocabulary.solitary:
            self._plain += (Sense.COMMANDER, Sense.LEADER)

    def read(self, text: str, tokens: list[Token], line: int, link: Sense | None = None) -> Part:
        part = Part(line, link=link, tokens=tokens, text=words(text, tokens))
        part.aside = is_aside(tokens) or link is Sense.OR
        part.aside = part.aside or (link is not None and _is_talk(tokens))
        part.lacks = [
            self._lack(text, token, line) for token in tokens if token.sense is Sense.LESS
        ]
        rest = [token for token in tokens if not self._take(token, part)]
        if not part.aside:
            rest = take_numbers(part, rest, self._vocabulary)
        if not rest and _counts_leaders(tokens):
            part.count = part.number = None
            part.mark("note" if link else "field")
        if part.count is not None and [token.sense for token in rest] == [Sense.VALUE]:
            part.name = rest[0].text if "kind" in (rest[0].meaning.says or ()) else ""
        if part.count is not None and part.figures is None and _ends_in_figures(rest):
            part.figures, part.count, part.bare_count = part.count, None, None
            rest.pop().taken = "strength"
        rest = self._values(text, part, rest)
        while rest and rest[0].sense in SPARE and not _is_lettered(rest, text):
            del rest[0]
        while rest and _is_a_spare_end(rest):
            del rest[-1]
        part.name = words(text, rest) or part.name  # "2 x rifle group" is named for its kind
        for token in rest:
            token.taken = "name"
        part.is_trait = link is not None and _only_describes(rest, link)
        if part.is_trait and has(tokens[:1], Sense.CREW):  # "4 crew static"
            part.assume(f"“{part.name}” is not kept")
            part.name, part.is_trait = "", False
        if not part.aside:
            identify(part, rest, self._glossary)
            if part.is_known and not self._vocabulary.solitary:
                doubt_words(part, rest)
            doubt_numbers(part, rest)
            doubt_its_cost(part, self._glossary)
        if part.kit or part.on_foot:
            part.name = _ORDINARY.sub("", part.name)
        if rest[2:] and _is_a_unit_of(rest):
            part.name = words(text, rest[2:])  # "units of infantry"
        elif rest[1:] and rest[0].text in _COUNTERS and (part.kit or part.on_foot):
            part.name = words(text, rest[1:])
        elif self._vocabulary.solitary and part.kit and _ends_in_units(rest):
            part.name = words(text, rest[:-1])  # "4 Warband units"
        self._obey(part)
        return part

    def _lack(self, text: str, token: Token, line: int) -> Part:
        """Its count is `in_all` if that is how many are left."""
        lack = self.read(text, token.value.tokens, line)
        lack.text, lack.in_all = token.text, token.value.is_all_it_has
        return lack

    def _take(self, token: Token, part: Part) -> bool:
        """Note what is no part of a name. Returns whether the token was that."""
        match token.sense:
            case Sense.COUNT if part.count is None and not part.aside:
                part.count, token.taken = token.value, "count"
                part.letters = _letters(token)
            case Sense.FIGURES | Sense.CREW if token.value is not None:
                if part.figures is not None or part.aside:
                    return False
                part.figures, part.crew = token.value, token.sense is Sense.CREW
                token.taken = "strength"
                if re.search("(?i)bases?$", token.text):
                    each = self._vocabulary.figures_to_a_base
                    part.assume(
                        f"“{token.text}” is taken as {token.value} figures, {each} to a base"
                    )
                if full := re.fullmatch(r"\d+/(\d+)\D*", token.text):
                    part.assume(f"{token.value} are left of {full[1]}", full=int(full[1]))
                if re.match(r"\d+(?:(?:,| and| &) |/\d+/)\d", token.text):
                    part.strengths = tuple(map(int, re.findall(r"\d+", token.text)))
            case Sense.CREW:
                part.crew = True  # "a Vickers and crew"
            case Sense.FIELD if part.fields.setdefault(*token.value) == token.value[1]:
                token.taken = "strength" if token.value[0] == "strength" else "field"
                if token.value[0] == "arrives" and re.search("(?i)after|end of", token.text):
                    part.assume(f"“{token.text}” is taken as turn {token.value[1]}")
            case Sense.SHARE:
                part.shares, token.taken = [*part.shares, *token.value], "field"
            case Sense.ROUNDS if token.value is not None:
                part.rounds, token.taken = token.value, "field"
            case Sense.COST if token.value is not None:
                part.assume(f"“{token.text}” is a cost, which is not kept")
                token.taken = "note"
            case Sense.UNKEPT:
                if token.value is None:
                    part.assume(f"“{token.text}” is not kept")
                token.taken = "note"
            case Sense.WORD if token.text in ("?", "(?)"):
                part.doubts.append("the list has a question mark against it")
                token.taken = "note"
            case Sense.DESIGNATION if self._are_dice(token) and token is not part.tokens[0]:
                part.unread, token.taken = [*part.unread, token.text], "field"  # the game takes it
            case Sense.DITTO:
                part.like, token.taken = token.value or "", "field"
            case Sense.EACH:
                part.each = True
            case Sense.IN_ALL:
                part.in_all = True
            case Sense.TAG | Sense.LESS:
                token.taken = "field"
            case _:
                return False
        return True

    def _are_dice(self, token: Token) -> bool:
        return "firepower" in self._glossary.lexicon.fields and bool(_DICE.fullmatch(token.text))

    def _values(self, text: str, part: Part, name: list[Token]) -> list[Token]:
        """Take out words such as "elite". Before its noun, one is part of the name as well."""
        said = [token for token in name if token.sense not in SPARE]
        if part.aside and said and said[0].sense is Sense.ASIDE:
            return name  # "not dug in", "for an off-table battery"
        first_noun = next((n for n, token in enumerate(name) if token.sense in NOUNS), -1)
        kept = []
        for place, token in enumerate(name):
            says = token.meaning.says if token.sense in self._plain else None
            if says is None or part.fields.setdefault(*says) != says[1]:
                kept.append(token)
            elif says[0] == "weapon" and self._vocabulary.solitary and _arms_men(name, place):
                kept.append(token)  # "Javelin cavalry"
            elif says[0] == "weapon" and _is_their_only_noun(text, name, place):
                kept.append(token)  # "Genoese crossbows"
            elif not self._vocabulary.solitary and (
                place < first_noun or _is_their_noun(name, place)
            ):
                part.assume_from_name(token.text)
                part.implied |= {says[0]}
                kept.append(token)
            else:
                token.taken = "field"
        return kept if any(token.sense not in SPARE for token in kept) else []

    def _obey(self, part: Part) -> None:
        """Do what the tags say, which a click in the preview puts there."""
        for order, said in (token.value for token in part.tokens if token.sense is Sense.TAG):
            if order == "count":
                part.count, part.bare_count, part.number = int(said), None, None
                part.count_is_tagged = True
                part.doubts.clear()
            elif order == "figures":
                part.figures, part.number, part.figures_are_tagged = int(said), None, True
                part.strengths = ()
            elif order == "type" and (meaning := self._glossary.meaning(said)):
                part.aside, part.doubts = False, []
                identify(part, [Token(meaning.sense, 0, 0, said, meaning)], self._glossary)
            elif order in ("type", "set"):
                part.unread.append(said)


def words(text: str, tokens: list[Token]) -> str:
    """The text of some tokens, with its own hyphens and stops but nothing else between them."""
    found, end = "", -1
    for token in tokens:
        if token.sense is not Sense.TAG:
            gap = text[end : token.start] if found else ""
            gap = " " if token.start < end else gap  # it has been moved
            gap = " " if len(found) == 1 and gap[:1] in ("'", "’") else gap  # 'A' Company
            found += (gap if gap in ("", "-", ".", ". ", "/", "' ", "’ ") else " ") + token.text
            end = token.end
    return unicodedata.normalize("NFC", " ".join(found.split()))


def _letters(count: Token) -> tuple[str, ...]:
    """What tells apart the bodies of "A, B and C", "A-D" and "2nd and 3rd"."""
    if re.fullmatch("A ?(?:-|–|to) ?[B-F]", count.text):
        return tuple(ascii_uppercase[: count.value])
    listed = re.search(r"\b(?:and|&)\b| & |,|[A-Z]/", count.text)
    each = rf"\b(?:\w|[IVX]+|\d+(?:st|nd|rd|th)|{PHONETIC})\b"
    return tuple(re.findall(each, count.text)) if listed else ()


def _counts_leaders(phrase: list[Token]) -> bool:
    """As "3 x leaders" does, in a game that keeps none."""
    return len(phrase) == 2 and phrase[0].sense in COUNTS and is_an_unkept_leader(phrase[1])


def _is_a_unit_of(name: list[Token]) -> bool:
    """The "Company of St George" is a name."""
    of = name[1].sense is Sense.OF or name[1].text in ("de", "di", "d'", "d’")
    of = of and name[0].meaning.size is Size.SECTION
    return of and (name[0].text != "Company" or has(name[2:], *NOUNS))


def _ends_in_units(name: list[Token]) -> bool:
    return has(name[-2:-1], Sense.KIT) and name[-1].text.lower() in ("unit", "units")


def _is_a_spare_end(name: list[Token]) -> bool:
    """A last letter is part of a name, and so are the troops of "Divisional troops"."""
    last = name[-1]
    named = last.text.lower() == "troops" and has(name, Sense.WORD) and not has(name, *NOUNS)
    spare = last.sense in SPARE or (last.text.lower() in ("in support", "to") and len(name) > 1)
    return spare and (len(last.text) > 1 or last.text in "x×") and not named


def _arms_men(name: list[Token], place: int) -> bool:
    """Whether troops are named after it in full, and not as "bases" or "4Bw"."""
    after = (token for token in name[place:] if token.sense in (Sense.KIT, Sense.TROOPS))
    return any(len(token.text) > 3 for token in after)


def _is_their_only_noun(text: str, name: list[Token], place: int) -> bool:
    close = place > 0 and name[place].start - name[place - 1].end < 3
    named = close and name[place].text.endswith("s") and name[place - 1].text.istitle()
    joined = bool(re.match("-[a-z]", text[name[place].end :][:2]))  # "Teppo-tai"
    return not has(name, Sense.KIT) and (named or joined or (close and has(name[:place], *_WHO)))


def _is_their_noun(name: list[Token], place: int) -> bool:
    """As the end of "Village militia" is."""
    return name[place].text.lower() == "militia" and has(name[:place][-1:], Sense.WORD)


def _is_talk(phrase: list[Token]) -> bool:
    """As "I ran out of trucks" is, which counts nothing."""
    common = sum(t.sense is Sense.WORD and t.text.islower() and len(t.text) > 1 for t in phrase)
    writer = common and phrase[0].text == "I"
    being = any(token.text == "is" for token in phrase[1:-1])  # "commander is also the gunner"
    writer = writer or (being and all(t.sense in (*PEOPLE, Sense.FILLER) for t in phrase))
    spoken = writer or (common > 2 and not (names_a_model(phrase) or has(phrase[-1:], Sense.KIT)))
    return bool(spoken) and not has(phrase, *AMOUNTS, Sense.TAG)


def _ends_in_figures(name: list[Token]) -> bool:
    """As "4 x HQ figures" does."""
    if not name[1:] or name[0].meaning.size is Size.SECTION:  # "2 units of mounted figures"
        return False
    return name[-1].text.lower() in ("figures", "figs") and not name[-1].value


def _only_describes(name: list[Token], link: Sense) -> bool:
    """As "full strength" and "Level III" do. Outside brackets, "veterans" may be troops."""
    said = [token for token in name if token.sense not in SPARE]
    if link is Sense.COMMA and len(said) == 1 and said[0].text in ("B", "C", "D"):
        return said[0].sense is Sense.WORD  # a grade
    if said[1:] and re.fullmatch(r"\d|[IV]+|[A-E]", said[-1].text):
        del said[-1]
    if said and said[-1].meaning.plural and link not in (Sense.OPEN, Sense.WITH, Sense.IN):
        return False
    return bool(said) and all(token.sense is Sense.TRAIT for token in said)


def _is_lettered(name: list[Token], text: str) -> bool:
    """Whether it starts as "A Company" does, and not as "a Sherman" does."""
    letter = "a" if text.islower() else "A"
    return name[0].text == letter and len(name) > 1 and name[1].sense is Sense.BODY
