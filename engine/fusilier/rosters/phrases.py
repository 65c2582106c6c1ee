"""One typed line: its name, how many there are, how strong each is, and its notes."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from fusilier.rosters.lexicon import NUMBER, Lexicon, Term, loosely, number
from fusilier.vocabulary import Draft, whole_words

FORMATION = (
    r"company|coy|co|kompanie|kp|platoon|plt?n?|zug|section|sect?|squad|gruppe|troop|tp|squadron"
    r"|sqn|battery|bty|batterie|battalion|bn|btn|bataillon|regiment|regt|commando|para"
)
_PLURAL = rf"(?:companies|(?:{FORMATION})s(?<!troops)(?<!commandos)(?<!paras))"
_CUT = "\t"  # where a name or a note ends
_START = r"(?<![\w./-])"  # so that the 76 of T-34/76 counts nothing
_FIGURES = (
    r"fig(?:ure)?s?|figuren|men|mann?|crew(?:m[ae]n)?|models?|strong|miniatures?|minis|gunners"
    r"|riflemen|soldiers|others|other ranks"
)
_COUNTED = r"tanks?|vehicles?|guns?|tubes?|bases?|stands?|units?|teams?"
_CALIBRE = r"""[- ]?(?:["”″]|''|(?:[mc]m|cal|calib(?:re|er)|p(?:oun)?de?rs?|pr|in|inch|lb|ton)\b)"""
_SEPARATOR = (
    r"(?<!\d)[,:+]|[,:+](?!\d)|[;\[\]{}|–—=&]|\((?![a-z]\))|(?<!\([a-z])\)|(?<!\S)[-/](?!\S)"
    r"|-(?=\s)|\.{2,}|(?<!\w)(?=(?:with|incl|including|plus|w/)[.\s])"
)
_FILLER = (
    r"with|w|and|plus|incl?|including|includes|each|of|an?|the|in|on|by|at|as|is|are|all|has|have"
    r"|armed|equipped|rated|quality|total|per|troops"
)
# A bare number above this, as in "251 half-track", is a model unless a plural follows.
_MOST_BARE_COUNT = 20


def meaningful(note: str) -> str:
    """A note trimmed for quoting, or "" if only joining words are left of it."""
    words = whole_words(_FILLER).sub("", note)
    return " ".join(note.split()).strip(" .") if re.search(r"[\w?]", words) else ""


def is_sized(draft: Draft) -> bool:
    return draft.count is not None or "strength" in draft.fields


class Phrases:
    """Reads lines in one game's words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.vocabulary = lexicon, lexicon.vocabulary

    def read(self, text: str, line: int, heading: bool = False) -> Draft:
        """In a `heading`, a bare number is part of the name, as in "2 Para"."""
        draft = Draft(line)
        if several := re.match(rf"(?i)(\w(?:, \w)*,? (?:and|&) \w) (?={_PLURAL}\b)", text):
            text = f"{several[1].replace(', and', '').count(',') + 2} x {text[several.end() :]}"
        marked = text.rstrip(". ")
        if not (heading and re.search(rf"(?i)[:(,-] ?{NUMBER} ?[x×] ?\w", text)):  # of its parts
            marked = self._multiplier(draft, marked)
        marked = self._values(draft, self._figures(draft, marked))
        first, *notes = re.split(_CUT, re.sub(_SEPARATOR, _CUT, marked, flags=re.I))
        notes = [note.strip() for note in notes if note.strip()]
        if not first.strip() and notes and is_sized(draft) and self._can_name(notes[0]):
            first = notes.pop(0)  # "8 figs, A Coy"
        if tag := re.search(rf"(?<=\S) (?:{self.vocabulary.tags})(?![\w'’-])", first, re.I):
            first, notes = first[: tag.start()], [first[tag.start() :].strip(), *notes]
        draft.name = re.sub(r"(?i)^of | (?:of|each|each of)$", "", first.strip()).strip()
        if not heading:
            self._bare_count(draft, each=bool(re.search(r"(?i)\beach\b", text)))
        self._notes(draft, notes, counting=not heading)
        if heading and draft.count is not None:
            draft.assume(f"taken {draft.count} times over")
        if not heading:
            self._bare_strength(draft)
            self._share(draft, text)
        return draft

    def annotate(self, draft: Draft, text: str) -> None:
        """Read text that is all notes, such as a spreadsheet's Notes cell."""
        marked = self._values(draft, self._figures(draft, self._multiplier(draft, text)))
        self._notes(draft, re.split(_CUT, re.sub(_SEPARATOR, _CUT, marked, flags=re.I)))

    def _can_name(self, note: str) -> bool:
        trial = Draft(0)
        self._notes(trial, [note])
        return bool(trial.unread) and not re.match(r"(?i)with|incl|plus|w/", note)

    def _multiplier(self, draft: Draft, text: str) -> str:
        sized = rf"(?i){NUMBER} ?(?:{_FIGURES})\b"
        for pattern in (
            rf"{_START}(?!4x4|6x6|6x4)({NUMBER}) ?[x×*](?![a-z])\s*",
            rf"{_START}(\d{{1,12}})[x×](?=[a-z]{{2}})",
            rf"(?:(?<![^\s(\[,])x|×) ?({NUMBER})(?![\w/]|[.,]\d|{_CALIBRE})",
        ):
            for found in re.finditer(pattern, text, re.I):
                before, after = text[: found.start()], text[found.end() :]
                if found[0][0].isdecimal() and re.search(r"\w $", before):
                    # In "PaK 40 x 2" the count follows; in "A Coy with 2 x LMG" it is the LMG's.
                    if not re.match(sized, after):
                        continue
                elif re.search(sized, before) and re.match(r"\s*\w", after):
                    continue
                if re.match(rf"(?i)\s*(?:{_FIGURES})\b", after):  # "A Coy x 8 figs"
                    return f"{before} {found[1]} {after}"
                draft.count = number(found[1])
                return f"{before}{_CUT}{after}" if before.strip() else after
        return text

    def _figures(self, draft: Draft, text: str) -> str:
        """Take out a strength such as "8 figs", "crew of 3" or "CO + 5"."""
        if "strength" in draft.fields:
            return text
        if found := re.search(rf"(?i)\bcrew(?: of|:)? ({NUMBER})(?![\w/])", text):
            draft.fields["strength"] = number(found[1])
            return f"{text[: found.start()]}{_CUT}{text[found.end() :]}"
        leader = rf"(?:{NUMBER} )?(?:{self.vocabulary.leaders})s?(?!\w)"
        some = rf"{NUMBER}[- ]?(?:{_FIGURES})(?!\w)\.?"
        bare = rf"{NUMBER}(?=\s*(?:$|[-,;+()\[\]\t]|with\b))"
        join = r" ?[+&] ?|,? (?:and|plus) "
        chain = rf"{_START}(?:{leader}|{some})(?:(?:{join})(?:{leader}|{some}|{bare}))*"
        for found in re.finditer(chain, text, re.I):
            parts = re.split(join, found[0], flags=re.I)
            if len(parts) == 1 and not re.fullmatch(some, found[0], re.I):
                continue
            counts = [re.match(rf"(?i){NUMBER}(?!ic)", part) for part in parts]
            draft.fields["strength"] = sum(number(count[0]) if count else 1 for count in counts)
            leaders = [part for part in parts if re.fullmatch(leader, part, re.I)]
            for each in leaders:
                self._choices(draft, each)
            before = text[: found.start()] or "".join(leaders[:1])
            return f"{before}{_CUT}{text[found.end() :]}"
        return text

    def _values(self, draft: Draft, text: str) -> str:
        """Take out what names its field, such as "gun 2" or "arrives turn 3"."""
        for term, pattern in self._labelled:
            for found in pattern.finditer(text):
                value = self.lexicon.value(term, found["value"].strip())
                if value is not None and term.spec.name not in draft.fields:
                    draft.fields[term.spec.name] = value
                    text = f"{text[: found.start()]}{_CUT}{text[found.end() :]}"
                    break
        return text

    def _bare_count(self, draft: Draft, each: bool) -> None:
        """Whether the number that starts a name is a count, a calibre or a designation."""
        found = re.match(rf"(?i)({NUMBER})(?!{_CALIBRE}) +(\S.*)", draft.name)
        if not found or draft.count is not None:
            return
        count, rest = number(found[1]), found[2]
        if re.fullmatch(rf"(?i)(?:{FORMATION})\.?", rest) and not each:
            return  # "7 Platoon"
        if count <= _MOST_BARE_COUNT or re.search(r"(?i)(?:s|men|try)$", rest):
            draft.count, draft.name = count, rest
        else:
            draft.assume(f"{count} is part of its name; write “{count} x” if it is a count")

    def _bare_strength(self, draft: Draft) -> None:
        found = re.fullmatch(rf"(?i)(.*\b(?:{FORMATION}|hq)\.?) (\d{{1,3}})", draft.name)
        if found and "strength" not in draft.fields and not self.vocabulary.solitary:
            draft.name = found[1]
            draft.assume(f"{found[2]} is its strength", strength=int(found[2]))

    def _share(self, draft: Draft, text: str) -> None:
        """Whether a strength is that of each copy, or of them all."""
        count, strength = draft.count or 1, draft.fields.get("strength")
        if count == 1 or not isinstance(strength, int) or self.vocabulary.solitary:
            return
        if re.search(r"(?i)\b(?:total|in all|altogether|between them)\b", text):
            draft.unread = [re.sub(r"(?i)altogether|between them", "", n) for n in draft.unread]
            draft.fields["strength"] = strength // count
            if strength % count:
                draft.unread.append(f"{strength} in all, which does not divide by {count}")
        elif not re.search(rf"(?i)\b(?:each|per|of {NUMBER})\b|[x×] ?\d+ ?(?:{_FIGURES})", text):
            draft.assume(f"each of the {count} has a strength of {strength}")

    def _notes(self, draft: Draft, notes: list[str], counting: bool = True) -> None:
        for note in map(str.strip, notes):
            if re.fullmatch(r"(?i)\d+ ?(?:pts?|points)\.?", note):
                draft.assume(f"“{note}” is a cost, which is not kept")
                continue
            found = re.match(rf"(?i)({NUMBER})(?!{_CALIBRE})(?: +(.*))?$", note)
            if found and found[2] in (None, "each") and "strength" not in draft.fields:
                if counting and draft.count is None and not found[2] and draft.named(_PLURAL):
                    draft.count = number(found[1])
                else:
                    draft.fields["strength"] = number(found[1])
                continue
            if counting and found and found[2] and draft.count is None:
                counted = re.fullmatch(_COUNTED, found[2], re.I)
                if counted or not is_sized(draft):
                    draft.count, note = number(found[1]), "" if counted else found[2]
            if "strength" in draft.fields and re.fullmatch(self.vocabulary.leaders, note, re.I):
                draft.assume(f"the {note} is among its {draft.fields['strength']} figures")
            if meaningful(note := self._choices(draft, note)):
                draft.unread.append(note)

    def _choices(self, draft: Draft, note: str) -> str:
        """Take out the words that need no label, such as "elite" or "dug in"."""
        for name, value, search in self._unlabelled:
            found = search(note)
            if not found or re.search(r"(?i)\b(?:not?|non|without)[- ]$", note[: found.start()]):
                continue
            if draft.fields.setdefault(name, value) == value:
                note = f"{note[: found.start()]} {note[found.end() :]}"
        return note

    @cached_property
    def _labelled(self) -> list[tuple[Term, re.Pattern[str]]]:
        found = []
        for term in self.lexicon.fields.values():
            if term.spec.hint.links_unit:
                value = r"[^,;()\[\]\t]+"
            elif term.spec.kind == "number":
                value = rf"{NUMBER}(?![/+.,]\d|{_CALIBRE})"
            elif term.spec.kind == "choice" and not term.spec.hint.rows_of:
                value = "|".join(ways for _, ways in self.lexicon.spellings(term.spec))
            else:
                continue
            label = "|".join(map(loosely, sorted(term.words, key=len, reverse=True)))
            gap = r"(?: ?[:=]\s?| |(?=\d))(?:(?:[oi]n )?turn )?"
            found.append((term, whole_words(rf"(?:{label}){gap}(?P<value>{value})")))
        return found

    @cached_property
    def _unlabelled(self) -> list[tuple[str, object, Callable[[str], re.Match[str] | None]]]:
        return [(name, value, whole_words(ways).search) for name, value, ways in self._words()]

    def _words(self) -> Iterator[tuple[str, object, str]]:
        for name, term in self.lexicon.fields.items():
            if term.spec.kind == "switch":
                yield name, True, "|".join(map(loosely, term.words))
            elif term.spec.kind == "choice":
                spelt = list(self.lexicon.spellings(term.spec))
                if all(len(choice) == 1 for choice, _ in spelt):
                    continue  # a letter alone could be anything
                yield from ((name, choice, ways) for choice, ways in spelt)
