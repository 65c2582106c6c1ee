"""What the lines of one army list have in common, and what that says of a line that differs."""

import re
from itertools import pairwise

from fusilier.rosters.typed.ancients.arms import sort_by_arms, take_arms
from fusilier.rosters.typed.ancients.cards import take_cards
from fusilier.rosters.typed.ancients.columns import FOREIGN
from fusilier.rosters.typed.ancients.commands import is_a_command
from fusilier.rosters.typed.ancients.numbers import count_figures, doubt_last_numbers
from fusilier.rosters.typed.ancients.stars import follow_stars
from fusilier.rosters.typed.conventions import FEWEST
from fusilier.rosters.typed.cutting import AMOUNTS, cut
from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.phrases import words
from fusilier.rosters.typed.tokens import has, is_common_word, sets

_NUMBERED = re.compile(r"(?i)((?:command|cmd|corps|division) \w) ?[-–:] ?the ")
_ITS_COMMANDER = re.compile(r"(?i)\((?:poor|fair|average|good|expert) (?:commander|general)\)$")
_NO_COUNT = "it has no count where the others have, so it may be a heading"


def follow_ancient_conventions(lines: list[Line], glossary: Glossary) -> None:
    for line in lines:
        if line.states_total(glossary.vocabulary) and line.kind is Kind.THINGS and not line.order:
            _name_the_army(line)
        elif _only_names_leaders(line):
            line.become(Kind.OPTION)
    follow_stars(lines)
    take_cards(lines)
    _take_commands(lines)
    sort_by_arms(lines, glossary)
    _doubt_the_first(lines)
    _take_equipment(lines)
    _sort_the_uncounted(lines)
    _join_names(lines)
    doubt_last_numbers(lines)
    count_figures(lines)
    take_arms(lines)
    _take_foreign_table(lines)


def _take_foreign_table(lines: list[Line]) -> None:
    """Another game's table is flagged on its first row alone, and its lines of kit are no units."""
    rows = [part for line in lines for part in line.parts if FOREIGN in part.doubts]
    for part in rows[1:]:
        part.doubts.remove(FOREIGN)
        part.assume(FOREIGN)
    ours = {part.line for part in rows}
    for above, line in pairwise(lines) if len(rows) >= FEWEST else ():
        of_kit = above.number in ours and line.number not in ours and not line.order
        if of_kit and has(line.tokens, Sense.SEMICOLON) and not line.starts_with_a_count:
            line.become(Kind.OPTION)  # what the row above is armed with


def _name_the_army(title: Line) -> None:
    """The Carroccio of "Milan (VDT=16/8, or 18/9 with Carroccio)" is no unit."""
    if title.parts[0].kit and not (title.names_troops or has(title.unbracketed, Sense.KIT)):
        title.become(Kind.TITLE)


def _only_names_leaders(line: Line) -> bool:
    """As "Commanded by Odo and Drogo" does, where it heads nothing."""
    led = line.kind is Kind.THINGS and line.tokens[0].text.lower() in ("commanded by", "led by")
    troops = has(line.tokens, Sense.KIT, Sense.TROOPS, Sense.VALUE, *AMOUNTS)
    return led and not (troops or line.after_gap or line.stressed or line.indents or line.is_mended)


def _take_commands(lines: list[Line]) -> None:
    """ "Cavalry command" or "Command 2 - the phalanx", over some entries, is none of them."""
    listed = [line for line in lines if line.kind is Kind.THINGS]
    firsts = {line for above, line in pairwise(lines) if above.kind is Kind.SIDE}
    for line, below in pairwise(listed):
        name = line.unbracketed
        opens = (line.after_gap or line in firsts) and not (
            below.after_gap or line.order or line.listing
        )
        plain = len(list(cut(name))) == 1 and not has(line.tokens, *AMOUNTS)
        named = name[-1:] and name[-1].text.lower() == "command"
        led = below.starts_with_a_count and _ITS_COMMANDER.search(line.text)
        if opens and plain and has(name, Sense.KIT) and (named or led):
            line.become_a_heading()
            line.parts[0].name = words(line.row, name) + ("" if named else " command")
        elif opens and (label := _NUMBERED.match(line.text)) and not _counts_after(line, label[0]):
            line.become_a_heading()
            line.parts[0].name = label[1]
        elif label_end := _before_its_vd(line):
            line.become_a_heading()
            line.parts[0].name = words(line.row, line.tokens[:label_end])
            line.parts[0].assume("its VD is worked out from its units")
        elif plain and _heads_its_cohorts(line, below):
            line.become_a_heading()
            line.stressed = True


def _before_its_vd(line: Line) -> int:
    """How many tokens the name of "Left wing: VD 15" has, or 0 for any other line."""
    (_, name), *rest = cut(line.tokens)
    said = [token for _, phrase in rest for token in phrase]
    only_vd = len(said) == 1 and sets(said[0], "vd") and not line.order
    troops = has(name, Sense.KIT, Sense.VALUE, Sense.COUNT)
    return (
        len(name) if only_vd and not troops and is_a_command(Part(0, words(line.row, name))) else 0
    )


def _heads_its_cohorts(line: Line, below: Line) -> bool:
    """As "Legio II" does, over "4 Legionaries"."""
    legion = line.parts[0].named("legion?") and not (line.parts[0].fields or line.order)
    its_own = below.parts[0].named(r"legion\w+|cohorts?|hastati|velites") and not below.after_gap
    return bool(legion and its_own) and below.starts_with_a_count


def _counts_after(line: Line, label: str) -> bool:
    rest = [token for token in line.tokens if token.start >= line.tokens[0].start + len(label)]
    return has(rest, *AMOUNTS, Sense.FIELD, Sense.VALUE)


def _doubt_the_first(lines: list[Line]) -> None:
    """ "Athenian hoplites", over entries that all end in their count, may be the title."""
    listed = [line for line in lines if line.kind is Kind.THINGS]
    counted = sum(line.parts[0].ends_in_a_count for line in listed[1:])
    if (
        FEWEST <= counted == len(listed) - 1
        and listed[0] is lines[0]
        and _may_be_a_heading(lines[0])
    ):
        lines[0].parts[0].doubts.append(_NO_COUNT)


def _take_equipment(lines: list[Line]) -> None:
    """Weapons that are indented under a counted entry are its own, and no more units."""
    entry = None
    for line in lines:
        if not (entry and line.depth > entry.depth) or line.is_mended:
            part = line.parts[0] if line.kind is Kind.THINGS else None
            troops = part and part.count and (part.kit or part.fields) and not part.has_rank
            entry = line if troops else None
        elif line.kind is Kind.THINGS and _is_only_equipment(line):
            for part in line.parts:
                entry.parts[-1].fields = part.fields | entry.parts[-1].fields
            line.become(Kind.OPTION)


def _is_only_equipment(line: Line) -> bool:
    kits = {token.meaning.kit.name for token in line.tokens if token.meaning.kit}
    men = has(line.tokens, *AMOUNTS, Sense.TROOPS, Sense.BODY, Sense.FIELD)
    return kits == {"Spears"} and not men


def _sort_the_uncounted(lines: list[Line]) -> None:
    """Among entries that start with a count, a line with none may be a title or a description."""
    listed = [line for line in lines if line.kind is Kind.THINGS and not line.order]
    counted = [line for line in listed if line.starts_with_a_count]
    others = [line for line in listed if not line.starts_with_a_count]
    if len(counted) < FEWEST:
        return
    all_apart = all(line.after_gap for line in others)
    for line, below in pairwise(listed):
        ours = line is lines[0] or (line.camp and line.camp == lines[0].camp)
        if all_apart and not ours and below.starts_with_a_count and _is_a_title(line, below):
            line.become_a_heading()
            line.parts[0].doubts.append("it has no count, so it is taken as a heading")
    stopped = any(line.has_a_stop for line in counted)
    under = (line for above, line in pairwise(lines) if above.starts_with_a_count)
    described = sum(line.has_a_stop for line in under) >= FEWEST
    for line in others:
        if line is not lines[0] and _is_a_description(line, stopped, described):
            line.become(Kind.PROSE)
        elif 4 * len(others) <= len(listed) and _may_be_a_heading(line):
            line.parts[0].doubts.append(_NO_COUNT)


def _is_a_description(line: Line, entries_have_stops: bool, many_have: bool) -> bool:
    leads = line.introduces or line.listing or line.stressed or line.indents
    told = any(p.is_counted or is_a_command(p) or "type" in p.fields for p in line.parts)
    if leads or told or line.is_bulleted:
        return False
    broken_off = line.tokens[-1].sense in (Sense.AND, Sense.OR, Sense.WITH)
    wordy = sum(map(is_common_word, line.unbracketed)) > 1
    spoken = line.has_a_stop and not entries_have_stops and (many_have or len(line.tokens) > 4)
    return wordy or broken_off or spoken


def _may_be_a_heading(line: Line) -> bool:
    part = line.parts[0]
    told = part.fields or part.parts or has(line.tokens, *AMOUNTS, Sense.COMMANDER)
    return line.after_gap and bool(part.kit) and not (told or line.stressed or line.indents)


def _is_a_title(line: Line, below: Line) -> bool:
    """As "Spartan hoplites" is, over a block in which every unit has a count."""
    said = line.listing or has(line.tokens, Sense.FIELD, Sense.VALUE, Sense.COUNT, Sense.NUMBER)
    opens = line.after_gap and not below.after_gap
    return opens and has(line.tokens, Sense.CAMP) and has(line.tokens, Sense.KIT) and not said


def _join_names(lines: list[Line]) -> None:
    """Where many lines are as "Spearmen, Freemen of Cardiff" is, each is a unit and its name."""
    pairs = [line for line in lines if len(line.parts) == 2 and not line.listing]
    pairs = [line for line in pairs if not any(part.is_counted for part in line.parts)]
    pairs = [line for line in pairs if line.parts[1].link is Sense.COMMA and line.parts[1].strange]
    for line in pairs if len(pairs) >= FEWEST else ():
        unit, name = line.parts[0], line.parts.pop()
        unit.name = f"{unit.name} ({name.name})"
        unit.take_notes(name)
        name.mark("name")
