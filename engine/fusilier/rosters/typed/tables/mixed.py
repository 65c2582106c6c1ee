"""Whether a text is more than its tables, and so is no sheet."""

from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.glossary import NOUNS, Glossary, Sense
from fusilier.rosters.typed.sides import are_opposed
from fusilier.rosters.typed.tables import LONGEST_ROW, tables_in
from fusilier.rosters.typed.tables.titles import Role
from fusilier.rosters.typed.tokens import Token, camps_in, has, names_a_model, tokens_of

_MOST_OTHERS = 200  # lines that are looked at


def is_no_sheet(text: str, glossary: Glossary, understood: int | None) -> bool:
    """As one is not that has typed entries under a table, or a table for each side.

    Nor is one of whose columns more are known than the number `understood` in it as a sheet.
    """
    rows, fields = text.split("\n"), glossary.lexicon.fields
    if not (tables := tables_in(rows, glossary)):
        return False
    kept = sum(column.role not in (Role.UNKEPT, Role.UNKNOWN) for column in tables[0].columns)
    played = any(column.role is Role.PLAYER for column in tables[0].columns)
    if understood is not None and (kept > understood or (played and "player" in fields)):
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


def _is_an_entry(tokens: list[Token]) -> bool:
    if has(tokens[-1:], Sense.STOP) or has(tokens, Sense.IN_ALL):
        return False  # it is talk, or a total
    counts = (n for n, token in enumerate(tokens) if token.sense in AMOUNTS)
    things = (*NOUNS, Sense.CALIBRE, Sense.FIGURES)
    counted = any(
        has(tokens[n + 1 : n + 3], *things) and not tokens[n + 1].meaning.size for n in counts
    )
    return counted or (names_a_model(tokens) and not has(tokens, Sense.BODY, Sense.VERB))
