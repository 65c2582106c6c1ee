"""Tells a force file, a workbook, a sheet and a typed list apart, and reads whichever it is."""

import re
from pathlib import Path

from fusilier.battle import Rules
from fusilier.errors import BadFile, Refused
from fusilier.game import AnyGame
from fusilier.rosters.assembly import Muster
from fusilier.rosters.catalogue import additions
from fusilier.rosters.library import SUFFIX, force_in, is_ours
from fusilier.rosters.remarks import Reading, Report, unheard
from fusilier.rosters.tabular.aligned import aligned_rows
from fusilier.rosters.tabular.contents import contents_as_a_list
from fusilier.rosters.tabular.grids import grid_as_a_list
from fusilier.rosters.tabular.header import Row
from fusilier.rosters.tabular.separated import SEPARATORS, rows_of, separator_of, without_blank_end
from fusilier.rosters.tabular.sheets import read_sheet
from fusilier.rosters.tabular.workbooks import MOST_ROWS, sheets_of
from fusilier.rosters.typed.glossary import glossary_for
from fusilier.rosters.typed.reader import LONGEST_LIST, read_list
from fusilier.rosters.typed.tables.mixed import is_no_sheet
from fusilier.storage.files import LARGEST_FILE, decode, read_bytes
from fusilier.words import capitalised

MOST_EXPORTED_ROWS = 100_000  # 5,000 elements of ten weapons each, and the lines of a briefing
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"SQLite format 3": "a battle or another database",
    b"\x1f\x8b": "compressed",
}
_MARKUP = re.compile(r"""\s*(?:<[?!]?\w[^<>]{0,500}>\s*<|[\[{][\s\[{]{0,99}"[^"\n]{0,99}"\s*:)""")
# Accents and marks where a writer would put them. A misread encoding puts them elsewhere.
_WELL_PLACED = re.compile(r"(?<=\w)[àâäçéèêëíîïñóôöùûüß]|\b[ÄÉÖÜŠé]|[“”‘’–—×½°•]")
_NO_HEADER = "No header was found. A row must name the columns, such as Unit, Element and Strength."


def read_roster(
    path: Path, game: AnyGame, rules: Rules | None = None, *, report: Report = unheard
) -> Reading:
    """The force in a file of any kind that Fusilier reads. `rules` gives its tables' rows."""
    name = re.sub(r"[\W_]+", " ", path.stem).strip() or "Force"
    return read_given(path, mustering(game, rules, capitalised(name), report))


def read_given(given: Path | str, muster: Muster) -> Reading:
    return _file(given, muster) if isinstance(given, Path) else _text(pasted(given), muster)


def _file(path: Path, muster: Muster) -> Reading:
    data, suffix = read_bytes(path), path.suffix.lower()
    try:
        if data.startswith(b"PK\x03\x04"):
            return _workbook(data, muster)
        for start, kind in _FOREIGN.items():
            if data.startswith(start):
                raise Refused(f"It is {kind}. Save it as .xlsx, CSV or plain text, or paste it in.")
        return _text(text_of(data), muster, suffix)
    except (Refused, BadFile) as error:
        raise BadFile(f"{path.name}: {error}") from error


def read_text(
    text: str,
    game: AnyGame,
    rules: Rules | None = None,
    name: str = "Force",
    *,
    report: Report = unheard,
) -> Reading:
    """The force in pasted text. It is called `name` unless it has a title."""
    return read_given(text, mustering(game, rules, name, report))


def mustering(game: AnyGame, rules: Rules | None, name: str, report: Report) -> Muster:
    added = additions()
    muster = Muster(glossary_for(game, rules, added), name, report)
    for fault in added.faults:
        muster.query(0, fault)
    return muster


def pasted(text: str) -> str:
    if len(text) > LARGEST_FILE:
        raise Refused(f"It is larger than the limit of {LARGEST_FILE // 10**6} MB.")
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", text.encode(errors="replace").decode())
    return text.removeprefix("\ufeff") + "\n"


def text_of(data: bytes) -> str:
    """A file's text. Excel for Mac saves CSV in MacRoman, which only its accents betray."""
    try:
        data.decode()
    except UnicodeDecodeError:
        mac, windows = (data.decode(each, errors="replace") for each in ("mac_roman", "cp1252"))
        if b"\0" not in data and len(_WELL_PLACED.findall(mac)) > len(
            _WELL_PLACED.findall(windows)
        ):
            data = mac.encode()
    return decode(data)


def plain(text: str) -> str:
    """Text without what an editor or a forum adds. Text of another kind is refused."""
    text = without_blank_end(text.removesuffix("\x1a"))  # the end-of-file mark of old editors
    if not text.strip():
        raise Refused("It is empty.")
    if re.search(r"[\0-\x08\x0e-\x1f]", text):
        raise Refused("It is not text: it holds control characters.")
    if _MARKUP.match(text):
        raise Refused("It is XML, HTML or JSON from another program. Export it as text or CSV.")
    _check_lines(text, MOST_EXPORTED_ROWS * 5)
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text)


def _check_lines(text: str, most: int) -> None:
    if text.count("\n") > most:
        raise Refused(f"It has more than the limit of {MOST_ROWS:,} lines.")


def _text(text: str, muster: Muster, suffix: str = "") -> Reading:
    text = plain(text)
    if suffix == SUFFIX or is_ours(text):
        return Reading(force_in(text, muster.lexicon.game))
    separator, header = separator_of(text, muster.lexicon) or ("", None)
    _check_lines(text, MOST_EXPORTED_ROWS if header and header.is_ours else MOST_ROWS)
    typed = header is not None and header.lists_things and separator in "\t|"
    if is_no_sheet(text, muster.glossary, header):
        read_list(text, muster)
    elif listed := not (header and header.is_ours) and _list_in(text, muster, typed):
        _read_as_a_list(listed, muster)
    elif typed:
        read_list(text, muster)
    elif rows := not header and aligned_rows(text, muster.lexicon):
        read_sheet(rows, muster)
    elif not (header and read_sheet(rows_of(text, separator), muster)):
        columns = muster.lexicon.vocabulary.columns and suffix != ".csv"  # it needs no header
        if not columns and _is_tabular(text, 1 if suffix in (".csv", ".tsv") else 2):
            raise Refused(_NO_HEADER)
        read_list(text, muster)
    return muster.finish()


def _list_in(text: str, muster: Muster, typed: bool) -> str:
    """A sheet that reads best as a list. One that is `typed` can be read and mended as it is."""
    if len(text) > LONGEST_LIST:
        return ""
    separator = max(SEPARATORS, key=text.count)
    try:
        rows = rows_of(text, separator)
    except Refused:  # it may be a typed list, whose inch marks are no quotation
        return ""
    grid = grid_as_a_list(rows, muster.glossary)
    return grid or ("" if typed else contents_as_a_list(rows, muster.glossary))


def _read_as_a_list(text: str, muster: Muster) -> None:
    read_list(text, muster)
    muster.lines = ()  # they are no text that the player has


def _is_tabular(text: str, separators: int) -> bool:
    """Whether most lines are cells. Someone typing a list leaves a space after a comma."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    cells = [len(re.findall(r"\t+|[,;]+(?! )", line)) >= separators for line in lines]
    return len(lines) > 1 and sum(cells) > 0.8 * len(lines)


def _read_rows(rows: list[Row], muster: Muster) -> bool:
    """Returns whether they were a grid, or had a header."""
    if listed := grid_as_a_list(rows, muster.glossary) or contents_as_a_list(rows, muster.glossary):
        _read_as_a_list(listed, muster)
    return bool(listed) or read_sheet(rows, muster)


def _workbook(data: bytes, muster: Muster) -> Reading:
    if not (sheets := sheets_of(data, muster.report)):
        raise Refused("It is empty.")
    title = next((title for title in sheets if _read_rows(sheets[title].rows, muster)), None)
    if title is None:
        title = next(iter(sheets))
        rows, columns = sheets[title].rows, muster.lexicon.vocabulary.columns
        if not columns and any(sum(map(bool, cells)) > 2 for _, cells in rows):
            raise Refused(_NO_HEADER)
        lines = {line: "\t".join(cells).replace("\n", " ") for line, cells in rows}
        _read_as_a_list("\n".join(lines.get(n + 1, "") for n in range(max(lines))), muster)
    for remark in sheets[title].remarks:
        muster.query(remark.line, remark.text)
    for other in sheets:
        if other != title:
            muster.query(0, f"Sheet “{other}” is left out: only “{title}” is read")
    return muster.finish()
