"""The star that marks the general's unit: "CP(*)", or any with a key such as "* = general"."""

import re

from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.parts import Part

PUBLISHED = "(*)"  # after each unit that the general may be with, in the publisher's lists
_STAR = re.compile(r"[\w()\]]\*(?!\*)")
# Only a key tells these from a bullet or a count.
_SET_OFF = re.compile(r"[\w)\]] \*(?! ?(?:\*|\d+ *$))|(?<!\S)\*\w")
_KEY = re.compile(
    r"(?i)\s*\(?\*\)? ?(?:(?:=|includes|denotes|marks|with)[ a-z]{0,15}(?:general|C-?in-?C)"
    r"|[\w ]{1,30} (?:(?:is|rides|fights) with|leads) this unit"
    r"|(?P<bare>general\W*$))"
)


def follow_stars(lines: list[Line]) -> None:
    keys = {line: found for line in lines if (found := _KEY.match(line.row))}
    entries = [line for line in lines if line.parts and line not in keys]
    stars = {line: found for line in entries if (found := _STAR.search(line.row))}
    if not stars and not all(found["bare"] for found in keys.values()):
        stars = {line: found for line in entries if (found := _SET_OFF.search(line.row))}
        stars = stars if 2 * len(stars) <= len(entries) else {}
    for line in keys if stars else ():
        line.become(Kind.OPTION)
    explained = any(is_a_footnote(line.row) for line in lines)
    for line, star in stars.items():
        if keys:
            give_the_general(_starred(line, star.end()))
        elif PUBLISHED in line.row and not explained:
            _starred(line, star.end()).may_lead = True
        elif "**" not in line.row:
            line.parts[0].assume("its star is not kept, so write “general” if he is with it")


def give_the_general(starred: Part) -> None:
    starred.assume("its star marks the general", general=True)


def is_a_key(text: str) -> bool:
    return bool(_KEY.match(text))


def is_a_footnote(text: str) -> bool:
    """As "(*) may dismount" is, which gives the stars another meaning."""
    return bool(re.match(r"\s*\(?\*\)? ?[a-z=]|\s*\(\*\)", text))


def _starred(line: Line, star: int) -> Part:
    entries = [each for part in line.parts for each in part.parts or [part]]
    before = [each for each in entries if each.tokens and each.tokens[0].start < star]
    return before[-1] if before else entries[0]
