"""Joins the rows of a sentence that was broken at a page's margin."""

import re
from collections.abc import Callable, Container, Iterator
from itertools import pairwise

MOST_ROWS = 12
NARROWEST_PAGE = 55  # characters
_ENDS = re.compile(r"[.!?][\"”)]?(?:\s*\{ok\})?\s*$")
_LISTED = re.compile(r"\s|[^\w(]|\d+[.)]\s|\d+ ?[x×]|.*\{(?:unit|element|note|title|side)\}|$")
# Where the margin of a narrow column has parted a count from its thing, or a gun from its crew.
_SPLIT = re.compile(r"[:,+] \d+ ?[x×]\n\w|,\n\d+ crew| [A-Za-z]{2,}-\n[a-z]{2}")
_CLOSES = re.compile(r"(?!\W*\w{1,2}\) )[^(]*\)")  # a bracket, and is no item such as "b) "
_SOME_OF_THEM = re.compile(r"(?i)\s*\((?:(?:\d|one|two) (?:is|are|of)|inc\w*)\b[^()]*\)\s*$")
_UNFINISHED = re.compile(r"(?:,|\b(?:x|an?|the|of|and|with|by|in|to))\s*$")


def paragraphs(
    rows: list[str],
    tabled: Container[int],
    is_sentence: Callable[[str], bool],
    goes_on: Callable[[list[str], str], bool],
) -> Iterator[list[str]]:
    """Each row by itself, or the rows of one sentence or one entry together.

    `tabled` has the numbers of a table's rows, which nothing is joined to.
    """
    place = 0
    while place < len(rows):
        free = next((n for n in range(MOST_ROWS) if place + n + 1 in tabled), MOST_ROWS)
        near = rows[place : place + max(1, free)]
        run = _run(near)
        wrapped = run[1:] and _ENDS.search(run[-1]) and max(map(len, run)) >= NARROWEST_PAGE
        wrapped = wrapped and any(_goes_on(*pair) for pair in pairwise(run))
        wrapped = wrapped and not (run[0][0].isdigit() and _is_whole(run[0]))
        whole = wrapped and (_is_a_run(run[0]) or is_sentence(" ".join(run)))
        if not (whole or (len(run) == 2 and _is_broken_off(*run))):
            pair = near[:2]
            run = pair if pair[1:] and _is_split(*pair) else run[:1]
            for rest in near[len(run) :]:
                if not goes_on(run, rest):
                    break
                run = [*run, rest]
        place += len(run)
        yield run


def _is_a_run(row: str) -> bool:
    """Whether it is a full row of entries with commas between."""
    return len(row) >= NARROWEST_PAGE and len(re.findall(r", \d+ ?[x×]", row)) > 1


def _is_broken_off(entry: str, rest: str) -> bool:
    """Whether an entry with a name fills its row, and ends on the next."""
    named = ": " in entry[:NARROWEST_PAGE] and not entry[0].islower()
    full = len(entry) >= NARROWEST_PAGE + 10 and _goes_on(entry, rest)
    return named and full and ": " not in rest and bool(_ENDS.search(rest))


def _is_split(row: str, rest: str) -> bool:
    """In a narrow column, in a bracket, or where a full bulleted row runs on with no bullet."""
    bulleted = row[:2] in ("• ", "- ") and len(row) >= NARROWEST_PAGE and not _ENDS.search(row[-9:])
    runs_on = bulleted and rest[:1].islower() and len(rest.split()) < 5
    bracketed = row.count("(") > row.count(")") and bool(_CLOSES.match(rest))
    bracketed = bracketed or (bool(row.strip()) and bool(_SOME_OF_THEM.match(rest)))
    return runs_on or bracketed or bool(_SPLIT.search(f"{row[-9:]}\n{rest[:9]}"))


def _is_whole(entry: str) -> bool:
    return not (_is_a_run(entry) or _UNFINISHED.search(entry[-9:]))


def _goes_on(last: str, row: str) -> bool:
    return row[:1].islower() or row[:1] == "(" or bool(_UNFINISHED.search(last[-9:]))


def _run(rows: list[str]) -> list[str]:
    run = rows[:1]
    for row in rows[1:]:
        last = run[-1]
        broken = _goes_on(last, row) or len(last) >= NARROWEST_PAGE
        if _ENDS.search(last[-12:]) or last.rstrip().endswith(":") or not broken:
            break
        if _LISTED.match(row) or (_LISTED.match(last) and not _is_a_run(last)):
            break
        run.append(row)
    return run
