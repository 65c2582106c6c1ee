"""A list that gives each unit two lines: its name, and then its type and ratings."""

from itertools import accumulate, groupby

from fusilier.rosters.typed.ancients.commands import is_a_command
from fusilier.rosters.typed.conventions import FEWEST
from fusilier.rosters.typed.kinds import Kind, Line


def take_cards(lines: list[Line]) -> None:
    """Where most blocks are so, "Light chariot, VBU 5" under "Pharaoh's guard" is no other unit."""
    starts = accumulate(line.after_gap for line in lines)
    numbered = groupby(zip(starts, lines, strict=True), key=lambda each: each[0])
    blocks = [[line for _, line in block] for _, block in numbered]
    cards = [block for block in blocks if len(block) == 2 and _is_a_card(*block)]
    if len(cards) < FEWEST or 2 * len(cards) <= len(blocks):
        return
    for name, ratings in (card for card in cards if card[1].kind is Kind.THINGS):
        (unit,), (rated,) = name.parts, ratings.parts
        unit.kit = rated.kit or unit.kit
        unit.take_notes(rated)
        ratings.spend_on({name.number})


def _is_a_card(name: Line, ratings: Line) -> bool:
    if name.kind is not Kind.THINGS or name.order or ratings.order:
        return False
    if not len(name.parts) == len(ratings.parts) == 1:
        return False
    (unit,), (rated,) = name.parts, ratings.parts
    awaits = "strength" not in unit.fields and not (unit.parts or is_a_command(unit))
    other = unit.kit and rated.kit and rated.name and unit.kit.kind != rated.kit.kind
    return awaits and not other and "strength" in rated.fields and rated.count is None
