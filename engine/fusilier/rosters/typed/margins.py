"""What a page has about its list: subtitles, paragraphs of talk, footnotes and page numbers."""

import re
from itertools import groupby, islice, pairwise, takewhile, zip_longest

from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.joining.players import first_names
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.sentences import is_grammar
from fusilier.rosters.typed.shapes import OF_THE_GAME
from fusilier.rosters.typed.tokens import (
    MONTHS,
    Token,
    has,
    is_armour,
    is_common_word,
    names_a_model,
)
from fusilier.vocabulary import Size

MOST_SUBTITLES = 3
_FOOTER = re.compile(
    r"(?i)\W*(?:(?:[^\d:]{0,60}\s\s)?page \d+(?: of \d+)?\W*$"
    r"|(?:\d{1,3}|no) comments?\W*$|[-–] ?\d{1,3} ?[-–]\W*$"
    r"|(?:©|copyright\b|\(c\) (?:19|20)\d\d)"
    r"|(?:sources?|share this|labels:|tags:|sent from my|posted (?:by|in))(?:\b|(?<=:)))"
)
_POSTED = re.compile(  # no battle of ours is so late
    rf"(?i)\W*(?:\w+day,? )?(?:\d\d?\w{{0,2}} {MONTHS}|{MONTHS} \d\d?\w{{0,2}}),? 20\d\d\W*$"
)
_HELLO = re.compile(
    r"Re:|Subject:|(?:From|To):(?: [A-Z][a-z]+){1,2}$"
    r"|(?i:hi|hello|hey|dear|g'day)(?: \w+)?[,!]?$|(?:Gents|Chaps|All|Comrades|Folks),$"
    r"|(?:Morning|Evening)(?: all| \w+[,!]|[,!])?$"
)
_SUBJECT = re.compile(r"Subject: (?:(?i:re|fwd?): )*(?P<subject>\w.*)")
_GOODBYE = re.compile(
    r"(?i)\W*(?:cheers|(?:kind |best )?regards|best wishes|all the best|thanks|ta(?=,))"
    r"[,!]?(?P<name> \w+)?\W*$"
    r"|yours,(?: \w+)?\s*$"
    r"|see you (?:all )?(?:(?:at|about|around) \w[\w.:]{0,6}|(?:on )?\w+day|there)\W*$"
)
_CLOSING = re.compile(
    r"(?i)\W*(?:sent from my\b|(?:any |all )?(?:thoughts|comments|feedback|suggestions|advice)"
    r"(?: (?:are |is )?(?:welcome|appreciated))?\W*$|what do you think\W*$)"
)
_DATED = re.compile(r"\b(?:19[1-5]\d|\d+ ?(?:BCE?|AD))\b")
_MARK = re.compile(r"(?<=[\w)])[*†‡](?!\*)")  # of a footnote, and not of bold type
_THINGS = (*NOUNS, Sense.CALIBRE, Sense.VALUE)

Row = list[Line]  # the sentences of one paragraph


def is_small_talk(text: str) -> bool:
    """Whether it only closes a message, or gives the scale or the size of the table."""
    return any(pattern.match(text) for pattern in (_GOODBYE, _CLOSING, OF_THE_GAME))


def take_greetings(lines: list[Line]) -> None:
    """What opens an email or a post, and what closes it, with the writer's name under that."""
    found = [line for line in lines[:-1][:2] if _HELLO.match(line.text)]
    found += [line for line, below in pairwise(lines[:4]) if _is_addressed(line, below)]
    found += [line for line in lines[:-1][:2] if _POSTED.match(line.row)]
    found += [line for line in lines[1:][-2:] if _CLOSING.match(line.row) and not line.stressed]
    for line, below in zip_longest(lines, lines[1:]):
        if goodbye := _GOODBYE.match(line.row):
            signs = below and not goodbye["name"] and _is_a_signature(below, line, lines[-1])
            found += [line, below] if below and signs else [line]
    found += _signing_off([line for line in lines[-5:] if line not in found])
    for line in found:
        if not (line.is_mended or line.names_troops):
            line.become(Kind.GREETING)


def subject_of(lines: list[Line]) -> str:
    """That of an email, which names a list that has no title."""
    found = (_SUBJECT.match(line.as_typed) for line in lines[:3] if line.kind is Kind.GREETING)
    return next((each["subject"] for each in found if each), "")


def _is_a_signature(line: Line, goodbye: Line, last: Line) -> bool:
    """A text that ends in "Cheers" and "Grant" has no such tank."""
    surely = line is last and not goodbye.text.lower().startswith("see you")
    return not (line.tokens[2:] or line.camp) and (surely or not has(line.tokens, *_THINGS))


def _is_addressed(name: Line, below: Line) -> bool:
    """As a letter is that opens "Ann,"."""
    senses = [token.sense for token in name.tokens]
    called = senses[0] is Sense.WORD or _is_a_name(name) or _is_a_sentence(below)
    return senses[1:] == [Sense.COMMA] and called and below.after_gap


def _signing_off(lines: list[Line]) -> list[Line]:
    """The word or two after a last sentence, if they end in the writer's name."""
    last = list(takewhile(lambda line: not _is_a_sentence(line), reversed(lines)))[::-1]
    if not (0 < len(last) < min(3, len(lines)) and _is_a_name(last[-1])):
        return []
    farewell = [token for line in last for token in line.tokens][:-1]
    return last if all(t.sense in (Sense.WORD, Sense.COMMA) for t in farewell) else []


def _is_a_sentence(line: Line) -> bool:
    return line.kind is Kind.PROSE or line.has_a_stop


def _is_a_name(line: Line) -> bool:
    """ "Gaz" is also a lorry, but seldom alone at the foot of a letter."""
    name = next((t for t in reversed(line.tokens) if t.sense is not Sense.COMMA), line.tokens[0])
    known = name.text.title() in first_names() and not (name.meaning.kit and name.text.isupper())
    return known and len(line.tokens) < 4 and not is_armour(name)


def clear_margins(lines: list[Line]) -> None:
    rows = [list(row) for _, row in groupby(lines, key=lambda line: line.number)]
    entries = (place for place, row in enumerate(rows) if starts_as_an_entry(row[0]))
    first_two = list(islice(entries, 2))
    if len(first_two) < 2:
        return
    _take_subtitles(rows[: first_two[0] + 1])
    spaced = all(row[0].after_gap for row in rows[1:])
    marks = {mark for row in rows for mark in _MARK.findall(row[0].row)}
    talking = False
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        first = row[0]
        apart = first.after_gap or talking or row is rows[0]
        if any(line.is_mended for line in row):
            talking = False
        elif _is_a_footer(row, apart and not spaced):
            _set_aside(row, Kind.FOOTER)
        elif talking := apart and (_is_a_footnote(first, marks) or _is_talk(row, below)):
            _take_as_talk(row)


def _is_a_footer(row: Row, apart: bool) -> bool:
    first = row[0]
    if any(line.names_troops or names_a_model(line.tokens) for line in row):
        return False
    return bool(_FOOTER.match(first.row)) or (apart and first.row.strip().isdecimal())


def _set_aside(row: Row, kind: Kind) -> None:
    for line in row:
        if line.kind in (Kind.THINGS, Kind.PROSE):
            line.become(kind)


def _take_as_talk(row: Row) -> None:
    english = any(is_grammar(token) for line in row for token in line.tokens)
    for line in row:
        things = line.listing.things if line.listing and line.listing.is_sure else []
        counts = has(things, *AMOUNTS) or any(token.text in ("a", "an") for token in things)
        leads = line.introduces or line.stressed or has(line.tokens, Sense.DITTO)
        if line.kind is Kind.THINGS and not (counts or leads):
            line.become(Kind.PROSE)
        line.is_talk = english and line.kind is Kind.PROSE


def _take_subtitles(rows: list[Row]) -> None:
    """The lines close under a title, as far as a blank line, give its place and its date."""
    block = list(takewhile(lambda row: not row[0].after_gap, rows[1:]))
    title = rows[0][0]
    if len(block) == len(rows) - 1 or len(block) > MOST_SUBTITLES or _may_head_troops(title):
        return
    for row in filter(_is_a_subtitle, block):
        _set_aside(row, Kind.BRIEFING)
        _set_aside(rows[0][:1], Kind.TITLE)


def _is_a_subtitle(row: Row) -> bool:
    first = row[0]
    if _is_quoted(first):
        return not first.is_mended
    if any(_may_head_troops(line) or line.introduces for line in row) or first.camp:
        return False
    tokens = [token for line in row for token in line.tokens]
    aside = has(tokens[:1], Sense.OPEN) or has(tokens, Sense.SIDE) or has(tokens[:-1], Sense.STOP)
    unknown = len(tokens) > 2 and not (has(tokens, *_THINGS) or has(tokens[:1], *AMOUNTS))
    sets = has(tokens, Sense.FIELD, Sense.VALUE)
    return (aside or unknown or bool(_DATED.search(first.row))) and not sets


def _is_quoted(line: Line) -> bool:
    return bool(re.fullmatch(r'["“][^"“”]+["”]', line.row.strip()))


def _may_head_troops(line: Line) -> bool:
    unit = any(Size.SECTION < (t.meaning.size or 0) < Size.BRIGADE for t in line.tokens)
    listed = line.names_troops or names_a_model(line.tokens[:1])
    return unit or listed or line.is_mended or line.stressed


def _is_a_footnote(line: Line, marks: set[str]) -> bool:
    listed = line.names_troops or has(line.tokens[:1], *NOUNS)
    return line.row.lstrip()[:1] in marks and line.has_a_stop and not listed


def _is_talk(row: Row, below: Row | None) -> bool:
    first, last = row[0], row[-1]
    if any(starts_as_an_entry(line) for line in row) or first.is_bulleted:
        return False
    heads = below and not below[0].after_gap and starts_as_an_entry(below[0])
    if last.indents or (heads and last.kind is Kind.THINGS and not last.has_a_stop):
        return False
    words = [token for line in row for token in line.unbracketed]
    spoken = sum(is_common_word(token) or is_grammar(token) for token in words)
    sentences = len(row) > 1 or last.has_a_stop
    told = any(line.kind is Kind.PROSE for line in row)
    return told or (spoken > (1 if sentences else 3) and any(map(is_grammar, words)))


def starts_as_an_entry(line: Line) -> bool:
    """With a count or a model, perhaps after a name."""
    if line.kind is not Kind.THINGS or line.listing or line.introduces or _is_quoted(line):
        return False
    start = list(takewhile(lambda token: not _is_spoken(token), line.tokens[:12]))
    counted = any(
        number.sense in AMOUNTS
        and 0 < (number.value or 0) < 1000
        and has(start[place:][:4], *_THINGS)
        for place, number in enumerate(start)
    )
    sized = any(t.sense in (Sense.FIGURES, Sense.CREW) and 0 < (t.value or 0) < 1000 for t in start)
    labelled = any(a.sense is Sense.COLON and b.sense in AMOUNTS for a, b in pairwise(start))
    plain = len(start) == min(12, len(line.tokens)) and start[0].text != "The"
    named = plain and names_a_model(start)
    return counted or sized or labelled or named or names_a_model(start[:1])


def _is_spoken(token: Token) -> bool:
    return token.sense is Sense.VERB or token.text in ("is", "are")
