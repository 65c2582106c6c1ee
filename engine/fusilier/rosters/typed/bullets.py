"""What stands before a row's words: its indent, and a bullet or a number."""

import re
from itertools import pairwise

from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.joining import Scanner
from fusilier.rosters.typed.kinds import BULLET, NUMBERED
from fusilier.rosters.typed.tokens import Token, has

MARKER = re.compile(
    r"(?P<hashes>#{1,6}) +|(?P<bullet>\[[ xX✓]\]\s+|[•·●○◦▪■‣►→☐☑✓\uf0b7\uf0a7]\s*"
    r"|(?:> ?)+\s*|[-–—*+o]\s+|(?:--|[-–—*])(?=['‘\"“#]?\w))"
    r"|(?P<number>(?:\d{1,3}[.)/]|(?-i:[a-zA-H]\.)|[a-z]\)|(?-i:[ivx]{1,4}[.)])|\((?:\d{1,2}|(?-i:[a-h])|[ivx]{1,4})\))\s+)",
    re.IGNORECASE,
)
_CHAPTER = re.compile(r"\d\.\d\.? +")
_BRACKETED = re.compile(r"(\s*)\((\d\d?)\)\s")
_ANOTHER_COUNT = re.compile(r"[,;] \(\d\d?\) \w")
_LETTERED, _NUMBERED = re.compile(r"[a-z][.)]"), re.compile(r"\d\d?[.)] ")
_QUOTED = re.compile(r" ?(?:> ?)+")


def margins_of(rows: list[str]) -> list[int]:
    """How much of each row is no indent of its own: an email's ">", or what all rows share."""
    quotes = [found[0] if (found := _QUOTED.match(row)) else "" for row in rows]
    written = [(row, quote) for row, quote in zip(rows, quotes, strict=True) if row.strip()]
    # As a mere bullet, it stands before nothing but words, and under a heading.
    laid_out = any(q and not re.match(r"\w", row[len(q) :]) for row, q in written)
    if written and (laid_out or all(quote for _, quote in written)):
        fewest = min(quote.count(">") for _, quote in written if quote)
        margin = re.compile(rf"(?: ?(?:> ?){{{fewest}}})?")
    else:
        shared = min((len(row) - len(row.lstrip(" ")) for row, _ in written), default=0)
        margin = re.compile(rf" {{0,{shared}}}")
    return [found.end() if (found := margin.match(row)) else 0 for row in rows]


class Bullets:
    """Give it the rows in order, as a number that follows an item's is an item's too."""

    def __init__(self, scanner: Scanner, rows: list[str]) -> None:
        double_spaced = not any(a.strip() and b.strip() for a, b in pairwise(rows))
        bracketed = [_BRACKETED.match(row) for row in rows if row.strip() or not double_spaced]
        self._scanner, self._bracketed_counts = scanner, _are_counts(bracketed)
        numbers = [int(found[2]) for found in bracketed if found]
        self._is_numbered = numbers[:1] == [1] and any(b == a + 1 for a, b in pairwise(numbers))
        self._starts_above_one = numbers[:1] > [1]
        self._next_number = ""
        self._letters_are_within = _are_lettered_within_numbers(rows)

    def indent_of(self, row: str, margin: int) -> tuple[int, int]:
        """Where the words start, and how deep the line stands. A bullet is a shallow indent."""
        start = len(row) - len(row.lstrip(" \t\u200b\ufeff"))
        depth = 3 * len(re.sub("[\u200b\ufeff]", "", row[margin:start]).expandtabs(4))
        if not (marker := MARKER.match(row, start)):
            return self._after_a_chapter(row, start), depth
        if marker["hashes"]:
            return marker.end(), len(marker["hashes"]) - 7
        if marker["bullet"]:
            return marker.end(), depth + BULLET + 3 * marker[0][1:].count(">")
        after = self._scanner.scan(row[: marker.end() + 60], marker.end())
        if has(after[:1], Sense.AND, Sense.PLUS):
            return start, depth  # "1. & 2. Kompanie"
        if has(after[:1], Sense.OPEN) and has(after[2:3], Sense.CLOSE):
            after = after[3:]  # "4. (schwere) Kompanie"
        if _BRACKETED.match(marker[0]) and (_ANOTHER_COUNT.search(row) or self._counts(after)):
            return start, depth
        number = marker[0].strip()
        names = _names_a_body(number, after)
        opens = number == "1." and has(after[1:2], Sense.BODY)  # "1. Para Battalion"
        is_an_item = not names or opens or number == self._next_number
        counted = is_an_item and number[:-1].isdecimal()
        self._next_number = f"{int(number[:-1]) + 1}." if counted else ""
        if self._letters_are_within and _LETTERED.match(number):
            depth += 3  # "a." stands under "1)", though it is not indented
        return start if names else marker.end(), depth + NUMBERED * is_an_item

    def _counts(self, after: list[Token]) -> bool:
        """Where no such numbers run on, that of "(3) Shermans" is a count too."""
        kit = has(after[:1], Sense.KIT, Sense.CALIBRE) and not has(after, Sense.COUNT, Sense.BODY)
        several = any(token.meaning.size and token.meaning.plural for token in after[:3])
        several = several and not has(after, Sense.COUNT) and not has(after[:1], Sense.NUMBER)
        one = has(after[:1], Sense.HQ, Sense.DESIGNATION) or all(not t.text[1:] for t in after[:1])
        unnumbered = self._starts_above_one and not one  # as it is in "(2) A Coy"
        return self._bracketed_counts or unnumbered or ((kit or several) and not self._is_numbered)

    def _after_a_chapter(self, row: str, start: int) -> int:
        """The number of "2.1 British forces". Before any other word, it may be a calibre."""
        if not (number := _CHAPTER.match(row, start)):
            return start
        words = self._scanner.scan(row[: number.end() + 60], number.end())
        side = has(words[:1], Sense.CAMP) and not has(words, Sense.KIT, Sense.BODY)
        return number.end() if side else start


def _names_a_body(number: str, words: list[Token]) -> bool:
    """As those of "2. Kompanie" and "609. Rifle Regiment" do. "Company A" needs no number."""
    near = words[:1] if len(number) < 4 or number.isupper() else words[:3]
    if not (("." in number and not number[0].islower()) or number.isupper()):
        return False
    lettered = any(re.fullmatch(r"[A-H1-3]|#\d+", token.text) for token in words[1:2])
    whole = lettered or has(words[1:2], Sense.HQ) or any(t.meaning.plural for t in words[:1])
    return has(near, Sense.BODY) and not whole


def _are_counts(found: list[re.Match[str] | None]) -> bool:
    """Whether the "(2)" that opens a row is a count, since such numbers repeat or fall."""
    neighbours = ((a, b) for a, b in pairwise(found) if a and b and a[1] == b[1])
    return any(int(b[2]) <= int(a[2]) for a, b in neighbours)


def _are_lettered_within_numbers(rows: list[str]) -> bool:
    """Whether the numbers come first, and no lettered item has rows of its own under it."""
    items = [row for row in rows if _LETTERED.match(row) or _NUMBERED.match(row)]
    below = (after for row, after in pairwise(rows) if _LETTERED.match(row) and after.strip())
    whole = all(_LETTERED.match(row) or _NUMBERED.match(row) for row in below)
    return whole and any(map(_LETTERED.match, items)) and bool(_NUMBERED.match(items[0]))
