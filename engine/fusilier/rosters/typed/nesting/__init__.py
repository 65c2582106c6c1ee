"""The parts of one line, and which of them stands within which."""

import re
from itertools import pairwise, takewhile

from fusilier.rosters.typed.cutting import cut
from fusilier.rosters.typed.elisions import filled_in
from fusilier.rosters.typed.folding import fold
from fusilier.rosters.typed.glossary import COMMAS, COUNTS, Glossary, Sense
from fusilier.rosters.typed.joining.place import LABEL_ENDS
from fusilier.rosters.typed.nesting import counts, naming, notes, settings, some
from fusilier.rosters.typed.nesting.belonging import label_end
from fusilier.rosters.typed.nesting.crewed import as_one_tank
from fusilier.rosters.typed.nesting.tree import Rule, Tree
from fusilier.rosters.typed.parts import BATTERY, Part
from fusilier.rosters.typed.phrases import Phrases
from fusilier.rosters.typed.tokens import PHONETIC, TAKES, Token, has, is_armour, names_a_model
from fusilier.vocabulary import Size

_Linked = tuple[Sense | None, list[Token]]  # a phrase, after the mark before it


def _thing(tree: Tree, last: Part, part: Part) -> bool:
    if part.link is Sense.IN:
        last.shelter_in(part, tree.glossary)  # "2 MMGs in 2 pillboxes"
    labels = bool(part.name) and tree.after is Sense.COLON and not (part.aside or part.is_trait)
    if fits := part.is_thing or labels:
        tree.add(part)
    return fits


# The first rule that fits decides. A phrase that none fits is a note, and is reported.
_RULES: tuple[Rule, ...] = (
    settings.onward,
    settings.between_things,
    settings.of_the_last_gun,
    some.some_of,
    some.some_with_a_gun,
    some.some_of_a_mark,
    counts.bare_number,
    notes.after_a_stroke,
    notes.on_a_repeat,
    notes.his_post,
    notes.description,
    counts.to_scale,
    counts.again,
    counts.in_each,
    naming.after_its_calibre,
    naming.before_its_calibre,
    naming.after_its_class,
    counts.shared_out,
    counts.its_men,
    naming.its_translation,
    naming.its_model,
    naming.within_it,
    counts.of_a_bracket,
    naming.in_the_label,
    naming.more_of_it,
    naming.of_its_regiment,
    notes.setting,
    _thing,
    naming.of_a_count,
)


class Nesting:
    """Reads one line. Given `first`, all of the line is said of that, as a sheet's notes are."""

    def __init__(self, glossary: Glossary, line: int, first: Part | None = None) -> None:
        self._phrases, self._line = Phrases(glossary), line
        self._tree = Tree(glossary, line, first)

    def read(self, text: str, tokens: list[Token], heads: bool = False) -> list[Part]:
        tree = self._tree
        tree.tokens, tree.label_end = tokens, label_end(tokens, heads)
        tree.sizes.update(token.meaning.size for token in tokens)
        phrases = _linked_past_notes(list(cut(filled_in(tokens))))
        for (mark, phrase), (after, following) in pairwise([*phrases, (None, [])]):
            if mark is Sense.IN and tree.is_in_a_share and _follows_a_comma(text, phrase):
                tree.close_share(Sense.COMMA)
            link, tree.after, tree.following = tree.enter(mark), after, following
            if not phrase:
                continue
            part = self._phrases.read(text, phrase, self._line, link)
            if after is Sense.PLUS and has(following[:1], Sense.NUMBER, Sense.FIGURES):
                _as_an_officer(part, following)
            _as_men(tree, part)
            part.runs_on = after in COMMAS and names_a_model(following)
            is_subject = has(following[:1], Sense.VERB) or after is Sense.LEAD_IN
            part.aside = part.aside or notes.is_a_comment(tree, part, is_subject)
            if not self._is_called(text, part):
                self._place(_in_bodies(part))
        counts.of_each(tree, text)
        some.set_apart(tree)
        parts = _under_its_hq(fold(tree.root, tree.glossary.vocabulary)[0].parts)
        parts = parts if tree.counts_figures else as_one_tank(parts, tokens)
        settings.at_the_end(parts, tokens)
        return settings.from_the_start(_under_its_player(parts, tokens))

    def _is_called(self, text: str, part: Part) -> bool:
        """Give an observer the mortar of "FO for 81mm mortar". Returns whether it was that."""
        observer, (first, *rest) = self._tree.last, part.tokens
        if observer and observer.link is Sense.IN:  # "FOO in a carrier for 2 x 25pdr"
            observer = self._tree.parents.get(observer)
        elif observer and observer.is_figures:  # "FOO, 2 figs, for 2 x 25pdr"
            before = self._tree.parents.get(observer, self._tree.root).parts[-2:-1]
            observer = next((e for e in before if e.calls or first.meaning.spelling == "for"), None)
        if not (observer and observer.role == "observer"):
            return False
        theirs = part.is_figures and part.crew and (part.each or part.link is Sense.OPEN)
        if observer.calls and theirs:  # "for 2 x 25pdr (4 crew each)"
            observer.calls.figures, observer.calls.crew = part.figures, True
            observer.calls.each = part.each
            return True
        if observer.calls and part.link is Sense.IN and _is_towed(self._tree.tokens, part):
            observer.assume(f"“{part.text}” is not kept, as the guns are off the table")
            part.mark("field")
            return True
        more = part.is_sized or (part.fields and not part.kit)  # "FOO (off-table battery)"
        if part.link is Sense.OPEN and part.named(BATTERY) and not more:
            observer.observes = part.text  # "FOO (Medium Battery)"
            guns = part.has_calibre or (part.kit and part.kit.is_weapon and not part.kit.general)
            observer.calls = part if guns else None
            part.mark("field")
            return True
        if part.rounds and part.kit:  # "FOO with 2 missions of 25pdr"
            observer.calls = part
        elif first.meaning.spelling == "for":
            if has(rest, Sense.KIT, Sense.CALIBRE):
                observer.calls = self._phrases.read(text, rest, self._line)
        elif part.link is Sense.OF and part.kit and part.kit.is_towed:  # "for a battery of 105s"
            observer.calls = part
            observer.unread = [note for note in observer.unread if not note.startswith("for ")]
        else:
            return False
        return observer.calls is not None

    def _place(self, part: Part) -> None:
        tree, last = self._tree, self._tree.last
        labels = last is None and tree.after is Sense.OPEN and tree.label_end > 0
        after = Sense.COLON if labels else tree.after
        cavalry = after is Sense.COLON and _is_armoured_cavalry(part, tree.tokens)
        if cavalry or _is_a_call_sign(part, after):
            part.name, part.count, part.bare_count = part.text, None, None
            part.mark("name")
        if after is Sense.COLON and _only_names_their_model(part, tree.following):
            part.size, part.kit = Size.ANY, None
        if last is None:
            said = part.number is not None or part.like is not None
            if part.name or part.is_sized or part.fields or part.assumed or said:
                tree.add(part)
        elif not any(rule(tree, last, part) for rule in _RULES):
            tree.note(last, part)
            notes.keep_open(tree, last, part)


def _linked_past_notes(phrases: list[_Linked]) -> list[_Linked]:
    """In "Bersaglieri - leader, 2 infantry", where leaders are not kept, the dash links the two."""
    if len(phrases) < 3:
        return phrases
    label, (mark, note), (comma, first), *rest = phrases
    unkept = bool(note) and all(token.sense is Sense.UNKEPT for token in note)
    if unkept and mark in LABEL_ENDS and comma is Sense.COMMA:
        return [label, (mark, note), (mark, first), *rest]
    return phrases


def _is_towed(line: list[Token], tow: Part) -> bool:
    before = [token for token in line if token.end <= tow.tokens[0].start]
    return before[-1].meaning.spelling in ("towed by", "towed behind", "limbered to")


def _follows_a_comma(text: str, ride: list[Token]) -> bool:
    """As the end of "3 companies, one with a PIAT, in lorries" does, which is said of them all."""
    return bool(
        ride and re.search(r", (?:(?:mounted |carried )?in )?$", text[: ride[0].start][-30:])
    )


def _as_an_officer(part: Part, others: list[Token]) -> None:
    """The name of "HQ: Smith + 4" is one more figure."""
    alone = part.link is None and not part.tokens[1:]
    named = (alone or part.link in LABEL_ENDS) and part.strange.istitle() and not others[1:]
    if named and not (part.is_known or part.is_sized):
        part.people = part.is_leader = part.on_foot = True
        (part.doubts if alone else part.assumed).append(f"“{part.text}” is taken as an officer")


def _as_men(tree: Tree, rifles: Part) -> None:
    """Those of "Cpl + 6 rifles" and "Squad: LMG + 6 rifles" are. "HQ + 6 rifles" may be stands."""
    if not (tree.last and rifles.link is Sense.PLUS and rifles.kit) or rifles.size:
        return
    led = tree.last.is_leader and not tree.last.role
    in_a_section = tree.parents.get(tree.last, tree.root).size is Size.SECTION
    if (led or in_a_section) and rifles.kit.kind == "small-arm":
        rifles.people = True


def _under_its_hq(parts: list[Part]) -> list[Part]:
    """ "Rifle Bn HQ 5 figs, 3 coys of 8" is a battalion."""
    if not (parts[1:] and parts[0].is_hq and any(p.size is Size.COMPANY for p in parts[1:])):
        return parts
    named = list(takewhile(lambda token: token.sense is not Sense.HQ, parts[0].tokens))
    if not named[1:] or named[-1].meaning.size is not Size.BATTALION:
        return parts
    name = " ".join(token.text for token in named)
    return [Part(parts[0].line, name, size=Size.BATTALION, parts=parts, text=name)]


def _under_its_player(parts: list[Part], tokens: list[Token]) -> list[Part]:
    """ "Ann: Sherman, Stuart" is one unit of Ann's."""
    if not (parts[1:] and has(tokens[:1], Sense.FIELD) and tokens[0].value[0] == "command"):
        return parts
    if any("command" in part.fields for part in parts[1:]):
        return parts
    if tokens[0].text.endswith(TAKES) and has(tokens[1:2], Sense.DESIGNATION):
        return parts  # "Ann takes 4th Battery" names one body
    name = str(parts[0].fields.pop(*tokens[0].value))
    return [Part(parts[0].line, name, parts=parts, text=name, fields={"command": name})]


def _in_bodies(part: Part) -> Part:
    """ "2 x 4 Somuas" are two platoons of four."""
    if part.in_each is None:
        return part
    bodies, part.count = part.copies, part.in_each
    part.assume(f"taken as {bodies} of {part.count}")
    if bodies == 1:
        return part
    body = Part(part.line, part.name, bodies, size=Size.PLATOON, link=part.link, each=True)
    body.parts, body.text, part.link = [part], part.text, Sense.OF
    return body


def _is_armoured_cavalry(label: Part, line: list[Token]) -> bool:
    """The 16 of "16 Lt Cav: 2 Daimlers" are no riders."""
    if label.link or label.size or not (label.bare_count and label.named("cav|cavalry")):
        return False
    colon = next((n for n, token in enumerate(line) if token.sense is Sense.COLON), 0)
    return any(map(is_armour, line[colon:][:4]))


def _only_names_their_model(label: Part, listed: list[Token]) -> bool:
    """As the first word of "Shermans: 3 M4A1" does."""
    if not (label.kit and label.plural) or label.kit.general or label.is_sized or label.is_body:
        return False
    models = {token.meaning.kit.model for token in listed if token.meaning.kit}
    return has(listed[:1], *COUNTS) and label.kit.model in models


def _is_a_call_sign(label: Part, after: Sense | None) -> bool:
    """The "Two" of "Two Able: Firefly" counts nothing, nor the 3 of "3 CLY - 6 Grants"."""
    one_word = label.name.isalpha() and label.name.istitle() and not label.name.endswith("s")
    initials = label.name.isalpha() and label.name.isupper() and label.link is None
    spelt = initials or label.named(f"^(?:{PHONETIC})$") is not None
    named = (after is Sense.COLON and one_word) or (after in (Sense.COLON, Sense.DASH) and spelt)
    return named and label.bare_count is not None and not label.is_known
