"""Whether a text is more than its tables, and so is no sheet."""

import re

from fusilier.rosters.tabular.header import Header
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import NOUNS, Glossary, Sense
from fusilier.rosters.typed.reader import LONGEST_LIST
from fusilier.rosters.typed.sides import are_opposed
from fusilier.rosters.typed.tables import LONGEST_ROW, Table, tables_in
from fusilier.rosters.typed.tables.titles import Role
from fusilier.rosters.typed.telling import setting_of
from fusilier.rosters.typed.tokens import Token, camps_in, has, names_a_model, tokens_of

_QUOTED = re.compile(r'(?m)\t"\S|^"\S[^"]{0,500}"\t')  # a cell, as a spreadsheet saves it
_MOST_OTHERS = 200  # lines that are looked at
_ONLY_IN_A_LIST = set(Role) - {Role.SAID, Role.PARENT, Role.UNKEPT, Role.UNKNOWN}


def is_no_sheet(text: str, glossary: Glossary, header: Header | None) -> bool:
    """As one is not that has typed entries under a table, or a table for each side.

    Nor is one with columns that only a list can read. `header` is the one that it has as a sheet.
    """
    if len(text) > LONGEST_LIST or (header and (header.is_ours or _QUOTED.search(text))):
        return False
    if not (tables := tables_in(rows := text.split("\n"), glossary)):
        return False
    sided = any(column.role is Role.SIDE for column in tables[0].columns)
    if header and "force" in header.roles and not sided:
        return False
    if header and _reads_more(tables[0], header):
        return True
    tabled = {number for table in tables for number in (table.header, *table.rows)}
    others = [(n, row) for n, row in enumerate(rows, 1) if n not in tabled and row.strip()]
    said = {n: list(tokens_of(row[:LONGEST_ROW], glossary)) for n, row in others[:_MOST_OTHERS]}
    captions = {number for table in tables for number in table.captions}
    title = min(tables[0].header, *said or [0])
    typed = (tokens for n, tokens in said.items() if n != title and n not in captions)
    sides = [camps_in(tokens[:2]) for tokens in said.values() if not has(tokens[-1:], Sense.STOP)]
    first = next(filter(None, sides), set())
    return any(map(_is_an_entry, typed)) or any(are_opposed(first, each) for each in sides)


def _reads_more(table: Table, header: Header) -> bool:
    """Whether it would lose none of the sheet's columns, and gain one that is known by title."""
    used = {header.titles[n].strip("*") for n in header.used}
    lost = (c for c in table.columns if c.cells and c.role in (Role.UNKNOWN, Role.UNKEPT))
    if any(column.title.text in used for column in lost):
        return False
    return any(c.role in _ONLY_IN_A_LIST and c.title.text not in used for c in table.columns)


def _is_an_entry(tokens: list[Token]) -> bool:
    if tokens and tokens[0].text == "The" and names_a_model(tokens[1:2]):
        return any(map(setting_of, tokens))  # "The T-34s are fast."
    if has(tokens[-1:], Sense.STOP) or has(tokens, Sense.IN_ALL):
        return False  # it is talk, or a total
    counts = (n for n, token in enumerate(tokens) if token.sense in AMOUNTS)
    things = (*NOUNS, Sense.CALIBRE, Sense.FIGURES)
    counted = any(
        has(tokens[n + 1 : n + 3], *things) and not tokens[n + 1].meaning.size for n in counts
    )
    bare = names_a_model(tokens) and not has(tokens, Sense.BODY, Sense.VERB, Sense.WORD)
    return counted or bare  # which "Operation Crusader" is not
