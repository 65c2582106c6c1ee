"""What stands about a list and is none of it: its titles, and its author's talk."""

import re
from itertools import pairwise

from fusilier.rosters.typed.ancients.commands import heads_a_command
from fusilier.rosters.typed.cutting import AMOUNTS, cut
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.joining.words import countries
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.sentences import Listing
from fusilier.rosters.typed.tokens import Token, has, is_common_word, names_a_model
from fusilier.vocabulary import Size

_SCALE = re.compile(r"(?:6|10|12|15|20|25|28) ?mm")
_LIST_NUMBER = re.compile(r"(?:I{1,3}|IV)/\d\d?[a-g]? ")
_IT_HAD = re.compile(
    r"(?:It|This) (?:had|has|consist|compris|contain|was made|is made)(?!.*(?:attach|support))"
)
_A_GAME = re.compile(r"(?i)rapid fire|combat hq|fire \S+ steel")
_AN_ARMY = 300  # points, at the least
_LABELS = (Sense.COLON, Sense.DASH)


def frame(lines: list[Line], solitary: bool) -> None:
    if lines[1:] and lines[0].text.title() in countries() and lines[1].kind is Kind.SIDE:
        lines[0].become(Kind.TITLE)  # it is where they fight
        lines[0].camp = ""
    _name_the_scenario([line for line in lines if line.kind is not Kind.GREETING])
    if solitary and lines[1:] and (_is_a_numbered_army(lines[0]) or _is_over_commands(lines)):
        lines[0].become(Kind.TITLE)
    _take_what_it_had(lines)
    if sum(map(_is_laid_out, lines)) < 2:
        return
    _take_the_title(lines, solitary)
    _set_talk_aside(lines)
    _set_preamble_aside(lines)
    _take_capitals(lines, solitary)
    if not solitary:
        _take_headings(lines)
        _take_leaders(lines)


def _name_the_scenario(lines: list[Line]) -> None:
    """What opens a text above its two sides is no troops, though it be "Four Tigers at Dawn"."""
    sides = [line for line in lines if line.kind is Kind.SIDE]
    if len({line.camp for line in sides}) < 2 or sides[0] is lines[0]:
        return
    first, *others = lines[: lines.index(sides[0])]
    counted = has(first.tokens, Sense.COUNT, Sense.FIGURES) or first.text[0].isdigit()
    listed = counted or any(line.names_troops for line in others if line.kind is Kind.THINGS)
    plain = first.kind in (Kind.THINGS, Kind.PROSE, Kind.FIELDS) and not first.order
    if plain and not (listed or first.has_a_stop or has(first.tokens[-1:], Sense.COLON)):
        first.become(Kind.TITLE)


def _is_a_numbered_army(line: Line) -> bool:
    """As "II/5c Later Hoplite Greek" is, in some books of lists."""
    numbered = line.kind is Kind.THINGS and _LIST_NUMBER.match(line.text)
    return bool(numbered) and not (line.order or has(line.tokens, *AMOUNTS, Sense.COLON))


def _is_over_commands(lines: list[Line]) -> bool:
    """As "Later Greeks" is, close above "Left wing:"."""
    first, second = lines[:2]
    said = has(first.tokens, *AMOUNTS, Sense.KIT, Sense.VALUE, Sense.LEADER) or first.introduces
    plain = first.kind is Kind.THINGS and not (said or first.order or heads_a_command(first))
    return plain and heads_a_command(second) and sum(map(heads_a_command, lines)) > 1


def _take_what_it_had(lines: list[Line]) -> None:
    """The body of "I took a rifle company. It had:" is no more than all that follows."""
    for line, after in pairwise(lines):
        listed = line.parts[0].parts if line.listing and line.parts else []
        one = len(listed) == 1 and listed[0].size and listed[0].copies == 1 and not listed[0].parts
        if (
            one
            and after.stressed
            and _IT_HAD.match(after.text)
            and not (line.order or listed[0].figures or listed[0].fields)
        ):
            line.become(Kind.OPTION)


def _is_laid_out(line: Line) -> bool:
    """Whether it is plainly an entry."""
    plain = line.names_troops or line.is_bulleted or _is_typed(line) or names_a_model(line.tokens)
    return line.kind is Kind.THINGS and not line.listing and plain


def _is_typed(line: Line) -> bool:
    return any("type" in part.fields for part in line.parts)


def _take_the_title(lines: list[Line], solitary: bool) -> None:
    """A first line that stands apart and counts nothing is a title, whatever words are in it."""
    first, second, third = [*lines, lines[-1]][:3]
    force = has(second.unbracketed[-1:], Sense.SIDE) and not second.names_troops
    if second.kind is Kind.THINGS and force and third.after_gap and not second.order:
        second.become(Kind.SIDE if has(second.tokens, Sense.CAMP) else Kind.TITLE)
    spoken = first.has_a_stop or first.names_troops or has(first.tokens[1:], Sense.VERB)
    if first.kind is Kind.PROSE and second.after_gap and len(first.tokens) < 9 and not spoken:
        first.become(Kind.TITLE)  # "Our list for Friday"
    leads = first.leads_in or first.introduces
    if first.kind not in (Kind.THINGS, Kind.FIELDS) or first.order or leads:
        return
    part = first.parts[0]
    if solitary and _costs_the_most(first, lines[1:]):
        first.become(Kind.TITLE)
        return
    apart = second.after_gap or (third.after_gap and not _is_laid_out(second))
    if apart and not solitary and _only_borrows_a_name(first):
        first.become(Kind.TITLE)
        return
    unit = Size.ANY < (part.size or 0) < Size.BRIGADE or (solitary and part.fields)
    lists = first.names_troops or any(each.is_known and each.count for each in part.parts)
    lists = lists or (names_a_model(first.tokens) and not solitary)
    named = has(first.unbracketed, Sense.WORD, Sense.SIDE)
    led = part.role or part.is_leader
    wordy = first.parts[1:] or part.parts or part.unread or (part.kit and " " in part.strange)
    wordy = wordy or (has(first.tokens[-2:-1], Sense.ASIDE) and first.tokens[-1].text.istitle())
    several = (wordy and not led) or (has(first.tokens, Sense.SIDE) and (led or part.kit))
    if not (apart and named and several) or lists or has(first.tokens[:1], Sense.HQ):
        return
    large = any((each.size or 0) >= Size.BATTALION for each in second.parts[:1])
    if not unit or (second.after_gap and large and _A_GAME.search(first.text) and not part.fields):
        first.become(Kind.TITLE)
    elif (part.size or 0) >= Size.BATTALION and _has_only_a_scale(first):
        first.become_a_heading()
        first.parts[0].size, first.parts[0].fields = part.size, part.fields


def _only_borrows_a_name(title: Line) -> bool:
    """As "The Tractor Works" and "Club game - “Tiger Hunt”" do."""
    *before, kit, last = [title.tokens[0], *title.tokens]
    named = kit.sense is Sense.KIT and last.sense is Sense.WORD and last.text.istitle()
    plain = all(token.sense in (Sense.WORD, Sense.FILLER, *_LABELS) for token in before[1:])
    return named and plain and title.row[: kit.start].endswith(("The ", "“", '"'))


def _costs_the_most(first: Line, others: list[Line]) -> bool:
    """As "Shieldwall Vikings 1500 points" does, by far."""
    part = first.parts[0]
    if not (part.kit and has(first.tokens, Sense.CAMP)) or part.is_counted:
        return False
    dearest = max((_cost_of(line) for line in others if line.kind is not Kind.TOTAL), default=0)
    return _cost_of(first) >= max(_AN_ARMY, 3 * dearest)


def _cost_of(line: Line) -> int:
    return max((t.value or 0 for t in line.tokens if t.sense is Sense.COST), default=0)


def _has_only_a_scale(title: Line) -> bool:
    """Whether all that it could list is the "20mm" of its figures."""
    parts = [each for part in title.parts for each in (part, *part.parts)][1:]
    return all(_SCALE.fullmatch(part.text) or not part.is_thing for part in parts)


def _set_talk_aside(lines: list[Line]) -> None:
    """Beside a list, a sentence that only mentions troops is about them, and adds none."""
    entries = list(filter(_is_laid_out, lines))
    stopped = 2 * sum(line.has_a_stop for line in entries) > len(entries)
    listed: set[str] = set()  # the models so far
    for above, line in zip([None, *lines], lines, strict=False):
        leads = line.introduces or has(line.tokens, Sense.DITTO)
        if line.kind is not Kind.THINGS or line.order or leads:
            continue
        if line.is_bulleted and has(line.tokens[:1], *AMOUNTS):
            talk = False  # it is one more item
        elif _is_a_caption(line, listed):
            talk = True
        elif line.listing:
            talk = _only_mentions(above, line, line.listing)
        else:
            talk = above is not None and (_is_talk(line) or (not stopped and _is_a_statement(line)))
        if talk:
            line.become(Kind.PROSE)
        else:
            listed |= _models(line)


def _is_a_caption(line: Line, listed: set[str]) -> bool:
    """As "The four Crusaders came up the road:" is, under a list that has them."""
    if line.tokens[0].text != "The" or not line.after_gap:
        return False
    models = _models(line)
    sets = has(line.tokens, Sense.FIELD, Sense.VALUE, Sense.LEAD_IN, Sense.TAG)
    sets = sets or has(line.tokens[:-1], Sense.COUNT, Sense.FIGURES, *_LABELS)
    return bool(models) and models <= listed and not sets and _chatter(line.unbracketed) > 1


def _models(line: Line) -> set[str]:
    kits = (token.meaning.kit for token in line.tokens)
    return {kit.model for kit in kits if kit and not kit.general}


def _only_mentions(above: Line | None, line: Line, listing: Listing) -> bool:
    in_a_story = above and above.number == line.number and above.kind is Kind.PROSE
    if in_a_story or not (listing.is_sure or listing.adds):
        return True
    about = above is not None and (_chatter(line.unbracketed) > 1 or names_a_model(line.tokens))
    exact = has(listing.things, *AMOUNTS) or names_a_model(listing.things)
    return about and not (exact or line.stressed)


def _is_a_statement(line: Line) -> bool:
    """As "All infantry are in sangars." is, after a gap."""
    being = any(token.text in ("is", "are") for token in line.tokens[1:6])
    if being and [token.text for token in line.tokens[1:3]] == ["of", "the"]:
        return True  # "Two of the fyrd are off table"
    of_all = line.tokens[0].text == "All" and has(line.tokens, *NOUNS)
    being = being or (of_all and any(token.text == "start" for token in line.tokens))
    counted = has(line.tokens, Sense.FIGURES, Sense.COUNT) or has(line.tokens[:1], Sense.NUMBER)
    return being and (line.after_gap or of_all) and line.has_a_stop and not counted


def _is_talk(line: Line) -> bool:
    """Whether it has the words of a sentence, and does not start as an entry."""
    titles = has(line.tokens[:1], Sense.SIDE) and not line.names_troops
    if titles or line.stressed or line.indents:
        return False
    (_, first), (link, second), *_ = [*cut(line.tokens), (None, [])]
    starts = (first, second) if link in _LABELS else (first,)
    things = (*NOUNS, Sense.CALIBRE, Sense.FIGURES)
    entry = any(has(phrase, *things) and _chatter(phrase) < 2 for phrase in starts)
    counted = has(first[:1], Sense.NUMBER) and has(first[1:3], *NOUNS, Sense.VALUE)
    sized = (Sense.BODY, Sense.FIGURES) in pairwise(token.sense for token in first[:4])
    counted = counted or (sized and not has(first, Sense.VERB))  # "civic guard coy 8 figs"
    entry = entry or counted or has(first[:1], Sense.COUNT)
    entry = entry or (_is_typed(line) and has(first[:1], Sense.NUMBER))
    return _chatter(line.unbracketed) > 2 and not (
        entry or (_is_laid_out(line) and line.is_bulleted)
    )


def _chatter(tokens: list[Token]) -> int:
    return sum(is_common_word(t) or t.sense in (Sense.VERB, Sense.ASIDE) for t in tokens)


def _set_preamble_aside(lines: list[Line]) -> None:
    """What counts nothing, above the names of a table's columns, is none of its rows."""
    for line, below in pairwise(lines[1:]):
        if line.kind is Kind.THINGS and below.kind is Kind.COLUMNS and line.after_gap:
            line.stressed = line.stressed or not has(line.tokens, *AMOUNTS)
    place = next((n for n, line in enumerate(lines[:9]) if line.kind is Kind.COLUMNS), 0)
    preamble = [line for line in lines[:place] if line.kind is Kind.THINGS and not line.order]
    if any(line.written for line in lines[place:][:3]):  # and so it may be only part of the list
        preamble = [line for line in preamble[:1] if line is lines[0] and not _may_be_listed(line)]
    if not any(
        line.names_troops or (_is_typed(line) and line.starts_with_a_count) for line in preamble
    ):
        for line in (line for line in preamble if line.parts[0].size is not Size.BATTALION):
            line.become(Kind.TITLE if line is lines[0] else Kind.PROSE)


def _may_be_listed(line: Line) -> bool:
    return line.is_a_caption or names_a_model(line.tokens)


def _take_capitals(lines: list[Line], solitary: bool) -> None:
    """Among entries in small letters, a line in capitals that counts nothing is a heading."""
    listed = [line for line in lines if line.kind is Kind.THINGS]
    if 2 * sum(line.text.isupper() for line in listed) >= len(listed):
        return
    for line, below in pairwise(listed):
        opens = line.after_gap and not below.after_gap
        shouts = opens and line.text.isupper() and len(line.text) > 8
        plain = not (line.order or any(p.is_counted or p.fields or p.role for p in line.parts))
        if shouts and plain and (solitary or not names_a_model(line.tokens)):
            line.stressed = True
            if solitary:
                line.become_a_heading()


def _take_headings(lines: list[Line]) -> None:
    """A line that counts nothing and opens a block of entries is one name, whatever its commas."""
    listed = [line for line in lines if line.kind is Kind.THINGS]
    for line, below in pairwise(listed):
        opens = (line.after_gap and not below.after_gap) or line.indents or line.opens
        parts = [each for part in line.parts for each in (part, *part.parts)]
        if not (opens and parts[1:]) or line.order or line.leads_in or names_a_model(line.tokens):
            continue
        sizes = [part.size for part in parts if part.size]
        if len(set(sizes)) < len(sizes):
            continue  # "A Coy, B Coy"
        titled = any(e.is_counted for e in below.parts) and all(map(_may_be_in_a_title, parts))
        if titled or line.is_a_caption:
            line.become_a_heading()
            line.parts[0].size = min(sizes, default=None)
            for part in parts:
                line.parts[0].fields |= part.fields


def _take_leaders(lines: list[Line]) -> None:
    """In a game that fields no leaders, "StuG leader" over "2 StuG III" only heads them."""
    for line, below in pairwise(line for line in lines if line.kind is Kind.THINGS):
        named = [token.sense for token in line.tokens] == [Sense.KIT, Sense.UNKEPT]
        if not (named and line.text.endswith("leader")) or below.after_gap or line.order:
            continue
        his, theirs = line.parts[0].kit, below.parts[0].kit
        if his and theirs and not his.general and his.kind == theirs.kind and below.parts[0].count:
            line.become_a_heading()
            line.stressed = True
            line.parts[0].doubts.append("it only heads those below: list his vehicle if he has one")


def _may_be_in_a_title(part: Part) -> bool:
    if part.is_sized or part.role or part.link in (Sense.WITH, Sense.PLUS, Sense.IN):
        return False
    arm = part.link is Sense.COMMA and part.named(r"\w+ artillery$")  # "Btry B, Field Artillery"
    return ((part.size or 0) >= Size.COMPANY and not part.plural) or bool(arm) or not part.is_known
