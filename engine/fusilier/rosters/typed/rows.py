"""A text's rows as lines and sentences, each with its depth and its tokens."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby

from fusilier.rosters.typed.ancients.columns import scan_row
from fusilier.rosters.typed.bullets import Bullets, margins_of
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import Glossary, Sense
from fusilier.rosters.typed.joining import Scanner
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.parties import clauses
from fusilier.rosters.typed.phrases import words
from fusilier.rosters.typed.running_on import RunningOn
from fusilier.rosters.typed.setting_tags import is_only_settings, settings_in
from fusilier.rosters.typed.tables import Table, tables_in, written_out
from fusilier.rosters.typed.tables.writing import Written
from fusilier.rosters.typed.tokens import Token, bracketed, has, is_common_word
from fusilier.rosters.typed.topics import heading_in
from fusilier.rosters.typed.wrapping import paragraphs

LONGEST_LINE = 500  # characters, unless it is several sentences
LONGEST_PARAGRAPH = 5000
ORDERS = ("unit", "element", "note", "title", "side")
OK = "{ok}"
_INDENT = 6  # as deep as two spaces set a line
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
        headers, written = self._write_out_tables(margins)
        rows = [row[margin:] for row, margin in zip(self._rows, margins, strict=True)]
        bullets, running_on = Bullets(self._scanner, rows), RunningOn(self._scanner, rows)
        for bare in paragraphs(rows, {*headers, *written}, self._is_sentence, running_on.goes_on):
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
            lines = self._sentences(number, row, bullets, margins[number - 1], written.get(number))
            for line in _as_a_row(list(lines), written[number]) if number in written else lines:
                line.gap, line.after_gap, line.ok_at, line.breaks = gap, gap > 0, ok_at, breaks
                line.written, gap = written.get(number), 0
                if number in headers:
                    line.kind, line.unread_columns = Kind.COLUMNS, headers[number].unread
                yield line

    def _write_out_tables(self, margins: list[int]) -> tuple[dict[int, Table], dict[int, Written]]:
        """Put a line in the place of each row. Both are given by the numbers of their lines."""
        rows = [row[m:].rjust(len(row)) for row, m in zip(self._rows, margins, strict=True)]
        tables = tables_in(rows, self._glossary)
        written = dict(
            line for table in tables for line in written_out(table, rows, self._glossary)
        )
        for number, line in written.items():
            self._rows[number - 1], margins[number - 1] = line.text, 0
        return {table.header: table for table in tables}, written

    def _is_sentence(self, text: str) -> bool:
        tokens = self._scanner.scan(text[:LONGEST_PARAGRAPH])
        return has(tokens, Sense.VERB, Sense.LEAD_IN)

    def _sentences(
        self, number: int, row: str, bullets: Bullets, margin: int, written: Written | None
    ) -> Iterator[Line]:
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
        told = {token: self._set_by(token) for token in tokens if token.sense is Sense.TAG}
        tokens = [token for token in tokens if token not in orders and not told.get(token)]
        settings = {name: value for each in told.values() for name, value in each.items()}
        wordy = has(tokens, Sense.VERB, Sense.LEAD_IN)
        wordy = wordy or sum(map(is_common_word, tokens)) > 1 or self._rates_the_side(tokens[:1])
        wordy = wordy or bool(heading_in(row[start:]) or _NEXT_SENTENCE.search(row))
        sentences = list(_split(tokens)) if wordy or len(row) > LONGEST_LINE else [tokens]
        labels = written.labels if written else []
        if labels:
            sentences = [list(run) for _, run in groupby(tokens, lambda t: bisect(labels, t.start))]
        solitary = self._glossary.vocabulary.solitary
        sentences = [clause for each in sentences for clause in clauses(each, solitary)]
        for said in (each for each in sentences if any(t.sense is not Sense.STOP for t in each)):
            text = words(row, said).rstrip(":")
            kind = Kind.TOO_LONG if len(text) > LONGEST_LINE else Kind.THINGS
            stressed = _points_down(said) or row.rstrip().endswith("**") or depth < 0
            line = Line(number, text, kind, said, row=row, depth=depth, stressed=stressed)
            line.order, line.settings = order, settings
            yield line

    def _set_by(self, tag: Token) -> dict[str, object]:
        """Empty unless all of it is understood, so that it stays in the line and is asked about."""
        said = self._scanner.scan(tag.value[1]) if tag.value[0] == "set" else []
        return settings_in(said) if is_only_settings(said) else {}

    def _rates_the_side(self, tokens: list[Token]) -> bool:
        fields = self._glossary.lexicon.fields
        return any(t.sense is Sense.FIELD and fields[t.value[0]].level == "side" for t in tokens)


def _as_a_row(lines: list[Line], written: Written) -> list[Line]:
    """Only its own thing is made a note or an element. The rest is of any unit that it starts."""
    labels = [line for line in lines if line.tokens[0].start < max(written.labels, default=0)]
    things = lines[len(labels) :]
    takers = labels[-1:] if labels and written.is_within else things
    for line in lines:
        if line not in takers:
            line.settings = {}
        if line not in (things if line.order in ("note", "element") else takers):
            line.order = ""
        if written.is_within and line in things:
            line.depth += _INDENT
    return lines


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
