"""What each line and word was taken for, as the preview shows it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from fusilier.rosters.remarks import Entry, LineRead, Span
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import NOTES, Kind, Line
from fusilier.rosters.typed.phrases import words
from fusilier.rosters.typed.rows import OK
from fusilier.rosters.typed.tokens import TAG


def as_read(lines: list[Line]) -> tuple[LineRead, ...]:
    sentences = defaultdict(list)
    for line in lines:
        sentences[line.number].append(line)
    return tuple(row for said in sentences.values() for row in _rows(said))


def _rows(said: list[Line]) -> Iterator[LineRead]:
    """One row, or each of those that a wrapped sentence stands on."""
    kind = min((line.kind for line in said), key=lambda kind: kind in NOTES)
    spans = [span for line in said for span in _spans(line)]
    entries = [entry for line in said for entry in (*line.entries, *_unread(line))]
    if kind is Kind.TITLE:  # its words are only a name, so there is nothing to teach
        entries = [entry._replace(strange="") for entry in entries]
    first = said[0]
    if first.written:
        yield first.written.in_the_row(LineRead(first.number, kind, tuple(spans), tuple(entries)))
        return
    for place, (start, end) in enumerate(pairwise((0, *first.breaks, len(first.row) + 1))):
        yield LineRead(
            first.number + place,
            kind,
            tuple(
                Span(max(0, s.start - start), min(s.end, end - 1) - start, s.taken)
                for s in spans
                if s.end > start and s.start < end
            ),
            tuple(
                e._replace(start=max(0, e.start - start), end=e.end - start)
                for e in entries
                if start < e.end <= end
            ),
        )


def _unread(line: Line) -> Iterator[Entry]:
    """The notes that were not understood, which a player may say are things after all."""
    for strange, run in groupby(line.tokens, lambda token: token.taken == "strange"):
        tokens = list(run)
        start, end = tokens[0].start, tokens[-1].end
        if strange and not any(entry.start <= start < entry.end for entry in line.entries):
            unknown = " ".join(token.text for token in tokens if token.sense is Sense.WORD)
            yield Entry(start, end, words(line.row, tokens), unknown)


def _spans(line: Line) -> Iterator[Span]:
    if line.order or line.settings:
        yield from (Span(*tag.span(), "field") for tag in TAG.finditer(line.row))
    if line.ok_at is not None:
        yield Span(line.ok_at, line.ok_at + len(OK), "field")
    if line.kind in NOTES and line.tokens and not line.said_of:
        yield Span(line.tokens[0].start, line.tokens[-1].end, "note")
    elif line.kind is Kind.PLAYER:
        yield Span(line.tokens[0].start, line.tokens[-1].end, "field")
    else:
        yield from (Span(token.start, token.end, token.taken) for token in line.tokens)
