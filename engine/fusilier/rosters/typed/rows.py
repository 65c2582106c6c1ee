"""A text's rows as lines and sentences, each with its depth and its tokens."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from fusilier.rosters.typed.ancients.columns import scan_row
from fusilier.rosters.typed.bullets import Bullets, margins_of
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.joining import Scanner
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.parties import clauses
from fusilier.rosters.typed.phrases import words
from fusilier.rosters.typed.running_on import RunningOn
from fusilier.rosters.typed.tokens import Token, bracketed, has, is_common_word
from fusilier.rosters.typed.topics import heading_in
from fusilier.rosters.typed.wrapping import paragraphs

LONGEST_LINE = 500  # characters, unless it is several sentences
LONGEST_PARAGRAPH = 5000
ORDERS = ("unit", "element", "note", "title", "side")
OK = "{ok}"
_FORUM_CODE = re.compile(
    r"(?i)\[/?(?:[biu*]|list|size|colou?r|center|quote|font)(?:=[^]]{1,30})?\]"
)
_SENT = r"(?:[\d/.]{4,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[apAP][mM])?(?:, [\d/.]{4,10})?"
_CHAT = re.compile(rf"(?:\[{_SENT}\] |(?=\d+[/.]){_SENT} - )(?P<sender>[^\W\d][\w .'-]{{0,25}}): ")
_NEXT_SENTENCE = re.compile(r"\. The [a-z]")
_STARRED = re.compile(r"^\*(\w[^*]{0,200})\*(?=\s*$)")  # bold, in a phone's message
_RULED = re.compile(r"^(([-=])\2{1,30} )([^\W_].{0,200}? )(\2{2,30})(?=\s*$)")


class Rows:
    def __init__(self, glossary: Glossary, text: str) -> None:
        self._rows = re.sub("[\xa0\u2002-\u200a\u202f]", " ", text).split("\n")  # a page's spaces
        self._rows = [_without_its_sender(row, glossary) for row in self._rows]
        self._glossary, self._scanner = glossary, Scanner(glossary, self._rows)

    def scan(self, report: Callable[[float], None]) -> Iterator[Line]:
        """Each line or sentence with its tokens, before any is read."""
        gap, last = 1, 0
        margins = margins_of(self._rows)
        rows = [row[margin:] for row, margin in zip(self._rows, margins, strict=True)]
        bullets = Bullets(self._scanner, rows)
        for bare in paragraphs(rows, self._is_sentence, RunningOn(self._scanner, rows).goes_on):
            # Each keeps its length. Within a sentence, spaces would be a column's gutter.
            paragraph = [
                " " * margins[n] + each
                if n == last
                else each.lstrip().rjust(len(self._rows[n]), "\u200b")
                for n, each in enumerate(bare, last)
            ]
            row, number, last = " ".join(paragraph), last + 1, last + len(paragraph)
            breaks = tuple(accumulate(len(each) + 1 for each in paragraph[:-1]))
            report(number / len(rows))
            ok_at = row.find(OK) if OK in row else None
            row = row.replace(OK, " " * len(OK))  # so that it cannot change the reading
            row = _FORUM_CODE.sub(_unseen, row)
            row = _STARRED.sub("\u200b\\1\u200b", _RULED.sub(_as_bold, row))
            row = re.sub("(?<![x×])[¹²³]", "\u200b", row)  # the marks of footnotes
            row = re.sub(r"(?<=\w)[´`](?=s\b)", "'", row)
            if not re.search(r"[^\W_]", row):  # empty, or a rule
                gap += not row.strip()
                continue
            for line in self._sentences(number, row, bullets, margins[number - 1]):
                line.gap, line.after_gap, line.ok_at, line.breaks = gap, gap > 0, ok_at, breaks
                gap = 0
                yield line

    def _is_sentence(self, text: str) -> bool:
        tokens = self._scanner.scan(text[:LONGEST_PARAGRAPH])
        return has(tokens, Sense.VERB, Sense.LEAD_IN)

    def _sentences(self, number: int, row: str, bullets: Bullets, margin: int) -> Iterator[Line]:
        if len(row) > LONGEST_PARAGRAPH:
            whole = Token(Sense.WORD, 0, len(row), row[:LONGEST_LINE], taken="note")
            yield Line(number, row.strip(), Kind.TOO_LONG, [whole])  # no line is without a token
            return
        start, depth = bullets.indent_of(row, margin)
        if self._glossary.vocabulary.columns:
            tokens = scan_row(self._scanner, row, start)
        else:
            tokens = self._scanner.scan(row, start)
        orders = [t for t in tokens if t.sense is Sense.TAG and t.value[0] in ORDERS]
        for tag in orders:
            tag.taken = "field"
        order = orders[-1].value[0] if orders else ""
        tokens = [token for token in tokens if token not in orders]
        wordy = has(tokens, Sense.VERB, Sense.LEAD_IN)
        wordy = wordy or sum(map(is_common_word, tokens)) > 1 or self._rates_the_side(tokens[:1])
        wordy = wordy or bool(heading_in(row[start:]) or _NEXT_SENTENCE.search(row))
        sentences = list(_split(tokens)) if wordy or len(row) > LONGEST_LINE else [tokens]
        solitary = self._glossary.vocabulary.solitary
        sentences = [clause for each in sentences for clause in clauses(each, solitary)]
        for said in (each for each in sentences if any(t.sense is not Sense.STOP for t in each)):
            text = words(row, said).rstrip(":")
            kind = Kind.TOO_LONG if len(text) > LONGEST_LINE else Kind.THINGS
            stressed = _points_down(said) or row.rstrip().endswith("**") or depth < 0
            yield Line(
                number, text, kind, said, row=row, depth=depth, stressed=stressed, order=order
            )

    def _rates_the_side(self, tokens: list[Token]) -> bool:
        fields = self._glossary.lexicon.fields
        return any(t.sense is Sense.FIELD and fields[t.value[0]].level == "side" for t in tokens)


def _without_its_sender(row: str, glossary: Glossary) -> str:
    """That of a phone's message, with its time. "[06:00] British orders:" has none."""
    if not (sent := _CHAT.match(row)):
        return row
    meanings = filter(None, map(glossary.meaning, sent["sender"].split()))
    troops = any(each.sense in (Sense.CAMP, Sense.BODY, Sense.HQ, Sense.SIDE) for each in meanings)
    return row if troops else _unseen(sent) + row[sent.end() :]


def _unseen(found: re.Match[str]) -> str:
    """As long as it was, so that each word keeps its place in the line."""
    return "\u200b" * len(found[0])


def _as_bold(ruled: re.Match[str]) -> str:
    """ "== Left wing ==" is a heading, and has no dash or colon."""
    return "\u200b" * len(ruled[1]) + ruled[3] + "*" * len(ruled[4])


def _points_down(tokens: list[Token]) -> bool:
    """Whether a line ends as "Left wing:" and "ARMOURED UNITS" do."""
    last = tokens[-1]
    if last.sense in (Sense.COLON, Sense.LEAD_IN, Sense.OF):
        return True
    if has(tokens, *AMOUNTS):
        return False
    if last.text == "UNITS":
        return len(tokens) == 2 and not has(tokens, Sense.CAMP)
    return last.sense is Sense.SEMICOLON and has(tokens, Sense.LEAD_IN)


def _split(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for place, inside in enumerate(bracketed(tokens[:-1])):
        token, after = tokens[place : place + 2]
        in_a_name = token.text == "!" and after.text.islower()  # "a Rapid Fire! game"
        if token.sense is Sense.STOP and not (inside or in_a_name):
            yield tokens[start : place + 1]
            start = place + 1
    yield tokens[start:]
