"""What the lines of one list have in common, and what that says of a line that differs."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise, takewhile

from fusilier.rosters.totals import MOST_LIKELY_COPIES, MOST_LIKELY_FIGURES
from fusilier.rosters.typed.glossary import NOUNS, Meaning, Sense
from fusilier.rosters.typed.joining.place import LABEL_ENDS
from fusilier.rosters.typed.joining.players import first_names
from fusilier.rosters.typed.kinds import NUMBERED, Line
from fusilier.rosters.typed.tokens import Token, has, is_a_vehicle, names_a_model
from fusilier.vocabulary import Size

FEWEST = 3  # lines that agree, to make a convention
_ON_TABLE = re.compile("(?i)on.(?:table|board)")
_A_COMPANY = Meaning(Sense.BODY, "company", size=Size.COMPANY)
_MOST_ROWS = 12  # of one battalion


def mark_costs(lines: list[Line]) -> None:
    """Where most entries have a number set off by itself, and many are large, all are costs."""
    entries = [line for line in lines if has(line.tokens, *NOUNS)]
    entries = [e for e in entries if all((t.meaning.size or 0) < Size.BATTALION for t in e.tokens)]
    numbers = [number for line in entries if (number := _set_off(line.tokens))]
    large = sum(number.value > MOST_LIKELY_FIGURES for number in numbers)
    if large >= FEWEST and 3 * large >= len(numbers) and 2 * len(numbers) > len(entries):
        for number in numbers:
            number.sense = Sense.COST
    ends = [line.tokens for line in entries if has(line.tokens[1:][-1:], Sense.NUMBER)]
    told = list(filter(_has_another_amount, ends))
    plainly = any(each[-1].value > MOST_LIKELY_FIGURES or _names_a_vehicle(each) for each in told)
    if plainly and len(told) >= FEWEST and 2 * len(ends) > len(entries):
        for tokens in ends:
            tokens[-1].sense = Sense.COST


def _has_another_amount(tokens: list[Token]) -> bool:
    """So that the end of "Humbers (3) 6" or "2 x T-26 140" can be no count or strength."""
    bracketed = has(tokens[-2:], Sense.CLOSE) and has(tokens[:-1], Sense.NUMBER)
    return bracketed or (has(tokens, Sense.COUNT) and tokens[-1].value > MOST_LIKELY_FIGURES)


def _names_a_vehicle(tokens: list[Token]) -> bool:
    """It has no crew to count, where "MMGs (2) 3" have."""
    return any(map(is_a_vehicle, tokens))


def mark_tallies(lines: list[Line]) -> None:
    """Beside "Rifle stand: 8" or "HQ team: 1", the number of "MMG team: 3" counts teams."""
    found = [(line, *tally) for line in lines if (tally := _tally(line.tokens))]
    stands = any(noun.text.lower() in ("stand", "base") for _, noun, _ in found)
    if stands or any(has(line.tokens, Sense.HQ) and number.value == 1 for line, _, number in found):
        for *_, number in found:
            number.sense, number.text = Sense.COUNT, f"x{number.text}"


def _tally(tokens: list[Token]) -> tuple[Token, Token] | None:
    if has(tokens, Sense.COUNT) or has(tokens[:1], Sense.NUMBER):
        return None
    for noun, mark, number in zip(tokens, tokens[1:], tokens[2:], strict=False):
        one = noun.text.lower() in ("stand", "base", "element", "team") and mark.sense in LABEL_ENDS
        if one and number.sense is Sense.NUMBER and number.value <= MOST_LIKELY_COPIES:
            rest = tokens[tokens.index(number) + 1 :]
            return None if has(rest, *NOUNS, Sense.NUMBER, Sense.CALIBRE) else (noun, number)
    return None


def mark_numbered_headings(lines: list[Line]) -> None:
    """Where no two numbered lines stand together, they head the lines that have no number."""
    rows = [line for above, line in zip([None, *lines], lines, strict=False) if _opens(above, line)]
    numbered = [(a, b) for a, b in pairwise(rows) if a.is_numbered]
    if numbered[1:] and all(
        b.depth == a.depth - NUMBERED and not a.names_troops for a, b in numbered
    ):
        for line, _ in numbered:
            line.depth -= NUMBERED
            line.stressed = line.stressed or has(line.tokens, Sense.BODY)


def _opens(above: Line | None, line: Line) -> bool:
    return above is None or above.number != line.number


def mark_companies(lines: list[Line]) -> None:
    """In a column that starts with "HQ", the numbers that rise under it are companies' names."""
    for place, line in enumerate(lines):
        if [token.sense for token in line.tokens[:2]] != [Sense.HQ, Sense.DASH]:
            continue
        rows = takewhile(partial(_is_numbered_like, line), lines[place + 1 : place + _MOST_ROWS])
        numbered = list(rows)
        labels = [row.tokens[0] for row in numbered]
        sized = any(has(row.tokens[2:3], Sense.NUMBER, Sense.FIGURES) for row in numbered[:1])
        counted = any(t.meaning.size and t.meaning.plural for row in numbered for t in row.tokens)
        if (
            sized
            and not counted
            and labels[1:]
            and all(a.value < b.value for a, b in pairwise(labels))
        ):
            for label in labels:
                label.sense, label.meaning, label.value = Sense.BODY, _A_COMPANY, None


def _is_numbered_like(hq: Line, row: Line) -> bool:
    senses = [token.sense for token in row.tokens[:2]]
    return senses == [Sense.NUMBER, Sense.DASH] and row.depth == hq.depth and not row.after_gap


def mark_players(lines: list[Line]) -> None:
    """A first name by itself heads that player's troops, if it has a colon or a fellow."""
    for line in (line for line in lines if re.fullmatch(r"(?i)\w+['’]s command", line.text)):
        line.stressed = line.stressed or has(line.tokens, Sense.FIELD)
    over = (line for line, below in pairwise(lines) if not has(below.tokens[:1], Sense.FIGURES))
    named = [line for line in over if line.text in first_names() and not line.order]
    for line in (line for line in named if line.stressed or named[1:]):
        if (name := line.tokens[0]).sense is Sense.WORD:
            name.sense, name.value, line.stressed = Sense.FIELD, ("command", name.text), True


def mark_headings(lines: list[Line]) -> None:
    """Where "Elite" or "Turn 3" stands by itself above the first entry, all such head entries."""
    places = [place for place, line in enumerate(lines) if _is_only_a_setting(line)]
    if not places[1:] or places[-1] == len(lines) - 1:
        return
    first = lines[places[0]]
    opens = first.after_gap or not _is_an_entry(lines[places[0] - 1])
    if opens and all(_is_an_entry(lines[n + 1]) and not lines[n + 1].after_gap for n in places):
        for place in places:
            lines[place].stressed = has(lines[place].tokens, Sense.FIELD, Sense.VALUE)


def _is_only_a_setting(line: Line) -> bool:
    alone = len(line.tokens) == 1 and has(line.tokens, Sense.FIELD, Sense.VALUE)
    footnote = line.row.lstrip().startswith(("*", "†", "‡"))
    return (alone and ":" not in line.text and not footnote) or says_on_table(line)


def says_on_table(line: Line) -> bool:
    return bool(_ON_TABLE.fullmatch(line.text))


def _is_an_entry(line: Line) -> bool:
    return line.names_troops or names_a_model(line.tokens)


def close_up(lines: list[Line]) -> None:
    """Where a blank line follows every line, only a wider gap parts one block from the next."""
    rows = [line for above, line in pairwise(lines) if above.number != line.number]
    gaps = Counter(line.gap for line in rows)
    if len(gaps) > 1 and 0 not in gaps and gaps[usual := min(gaps)] >= max(2, len(rows) / 2):
        for line in rows:
            line.gap -= usual
            line.after_gap = line.gap > 0


def mark_openers(lines: list[Line]) -> None:
    for line, below in pairwise(lines):
        staff = has(below.tokens[:2], Sense.HQ, Sense.COMMANDER)
        line.opens = not below.after_gap and (staff or below.depth > line.depth)
        spare = line.after_gap and len(line.tokens) == 1 and line.tokens[0].sense is Sense.FILLER
        if spare or says_on_table(line):
            below.after_gap = True  # "Attached" ends the unit above, and "On table" what is hidden


def _set_off(tokens: list[Token]) -> Token | None:
    for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
        alone = before.sense is Sense.DASH and (after is None or after.sense is Sense.DASH)
        if alone and token.sense is Sense.NUMBER:
            return token
    return None
