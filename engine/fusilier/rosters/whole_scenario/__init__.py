"""A whole scenario typed as one text: both sides, their players, the objectives and its length."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from fusilier.battle import Rules
from fusilier.errors import Refused
from fusilier.game import AnyGame
from fusilier.model import LONGEST_NAME
from fusilier.rosters.assembly import LEFT_OUT, Muster, NoUnits, in_order
from fusilier.rosters.names import owner_of
from fusilier.rosters.origins import LONGEST_TALLY, Origins
from fusilier.rosters.reading import mustering, pasted, plain, read_given
from fusilier.rosters.remarks import LineRead, Reading, Remark, Report, unheard
from fusilier.rosters.tabular.separated import separator_of
from fusilier.rosters.typed.colouring import as_read
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.kinds import OF_THE_SCENARIO, TITLES, Kind, Line, Topic
from fusilier.rosters.typed.line_remarks import Listed, remark_on
from fusilier.rosters.typed.parties import is_named
from fusilier.rosters.typed.reader import lines_of, read_side
from fusilier.rosters.typed.shapes import OF_THE_GAME
from fusilier.rosters.typed.sides import ROLES, Sides, is_versus
from fusilier.rosters.typed.statements import apply_statements
from fusilier.rosters.typed.suspecting import both_sides
from fusilier.rosters.typed.tables.mixed import is_no_sheet
from fusilier.rosters.typed.tokens import has
from fusilier.rosters.whole_scenario.briefings import brief, keep_from_the_players, readers_of
from fusilier.rosters.whole_scenario.length import says_more, stated_in, turn_limit
from fusilier.rosters.whole_scenario.stakes import Stakes
from fusilier.scenario import Scenario
from fusilier.words import plural

_LABEL = re.compile(r"(?i)^(?:scenario|title|subject): (?=\w)")
_UNNAMED = re.compile(r"(?i)scenario (?:no\.? ?)?\w{1,5}|(?:\S+ ){1,3}scenario")
_ABOVE_THE_SIDES = (Kind.THINGS, Kind.TITLE, Kind.SIDE, Kind.FIELDS, Kind.PROSE)


@dataclass(frozen=True)
class TypedScenario:
    """A scenario, everything that was assumed to make it, and everything left out of it."""

    scenario: Scenario
    assumptions: tuple[Remark, ...]
    problems: tuple[Remark, ...]
    lines: tuple[LineRead, ...]
    sides: Mapping[int, int]  # for the number of each line that is a side's, 0 or 1
    origins: tuple[Origins, ...] = field(default=(), compare=False, repr=False)  # of each side
    # What the lines that list no troops came to, such as "12 turns" or "German only".
    margin: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, (*self.problems, *self.assumptions)))


def read_scenario_text(
    text: str, game: AnyGame, rules: Rules | None = None, *, report: Report = unheard
) -> TypedScenario:
    """Prose goes to the briefing of the side that it stands under, or else to the scenario's."""
    musters = [mustering(game, rules, name, report) for name in ("Red", "Black")]
    text = plain(pasted(text))
    _, header = separator_of(text, musters[0].lexicon) or ("", None)
    of_sides = header and "force" in header.roles and not header.lists_things
    if of_sides and not is_no_sheet(text, musters[0].glossary, header):
        return read_scenario_sheet(text, game, rules, report=report)
    lines = lines_of(text, musters[0])
    musters[1].accepted = musters[0].accepted
    for line in lines:
        if line.kind is Kind.OPTION and OF_THE_GAME.match(line.as_typed):
            line.kind = Kind.PROSE  # a force has no use for the table's size, but a briefing has
    parted = both_sides(lines, musters[0])
    apply_statements(parted)
    before, *sides = parted
    if not sides[1]:
        raise Refused("It holds one side. Start each with a line such as “British:” or “German:”.")
    readers = readers_of(parted, musters[0])
    keep_from_the_players(lines, musters[0])
    title = _take_title(before)
    for side, muster in zip(sides, musters, strict=True):
        _side(side, muster)
    listed = Listed.of(before)
    for line in (line for line in before if line.read_only_for):
        remark_on(line, musters[0], listed)
    _doubt_colours(parted, musters[0])
    if musters[0].side["name"] == musters[1].side["name"]:
        musters[1].title("Black")  # its paragraph only speaks of the enemy
    names = [str(muster.side["name"]) for muster in musters]
    stakes = Stakes(names, musters[0])
    for line in lines:
        stakes.read(line, is_private=readers[line] is not None)
    objectives, limit = stakes.objectives(), turn_limit(lines, musters[0])
    told = [line for line in lines if _briefs(line) or line in stakes.unscored or says_more(line)]
    briefing = brief({line: readers[line] for line in told}, Listed.of(lines), musters)
    red, black = (_finished(muster, lines) for muster in musters)
    scenario = Scenario(
        game.name,
        (_LABEL.sub("", title.text) if title else f"{names[0]} v {names[1]}")[:LONGEST_NAME],
        (red.force, black.force),
        rules or game.rules,
        limit,
        briefing,
        objectives,
        stakes.loss_points,
    )
    assumptions = in_order([*red.assumptions, *black.assumptions])
    problems = in_order([*red.problems, *black.problems])
    whose = {line.number: side for side in (0, 1) for line in sides[side]}
    origins = (red.origins, black.origins)
    margin = {line.number: _for(readers[line], names) for line in told}
    margin |= {e.number: plural(limit, "turn") for e in lines if limit and stated_in(e) == limit}
    margin |= stakes.tallies
    return TypedScenario(scenario, assumptions, problems, as_read(lines), whose, origins, margin)


def read_scenario_sheet(
    sheet: Path | str, game: AnyGame, rules: Rules | None = None, *, report: Report = unheard
) -> TypedScenario:
    """Both sides of a sheet that has a column of them."""
    musters = [mustering(game, rules, name, report) for name in ("Red", "Black")]
    musters[1].wanted = 1
    if not (red := read_given(sheet, musters[0])).second_side:
        raise Refused("It holds one side. Name each row's in a column headed “Side”.")
    readings = red, read_given(sheet, musters[1])
    forces = (readings[0].force, readings[1].force)
    name = " v ".join(force.side.name for force in forces)[:LONGEST_NAME]
    problems = [e for each in readings for e in each.problems if LEFT_OUT not in e.text]
    return TypedScenario(
        Scenario(game.name, name, forces, rules or game.rules),
        in_order([remark for each in readings for remark in each.assumptions]),
        in_order(problems),
        (),
        {line: side for side in (0, 1) for line in readings[side].origins.lines.values()},
    )


def _doubt_colours(sides: Sides, muster: Muster) -> None:
    """The first side is always red."""
    for opening, colour in ((sides.first[0], "black"), (sides.second[0], "red")):
        if re.search(rf"(?i)\b{colour} cards\b|\({colour}\)", opening.row):
            said = f"is not given the {colour} cards: press Swap sides before you start"
            muster.query(opening.number, f"“{opening.excerpt}” {said}")
            return


def _briefs(line: Line) -> bool:
    """As "British briefing: take the mill" does, though it also names its side."""
    orders = line.section and line.section.whose and line.section.topic is Topic.ORDERS
    return line.kind is Kind.BRIEFING or bool(orders and line.kind in TITLES)


def _for(side: int | None, names: list[str]) -> str:
    if side is None:
        return "for everybody"
    named = f"{names[side]} only"
    return named if len(named) <= LONGEST_TALLY else f"{('first', 'second')[side]} side only"


def _take_title(before: list[Line]) -> Line | None:
    """All else that stands above both sides is a briefing."""
    told = (line for line in before if line.order == "title")
    opening = [line for line in before if line.kind is not Kind.GREETING][:2]
    numbered = opening[1:] and _UNNAMED.fullmatch(opening[0].text) and _is_short(opening[1])
    opening = opening[::-1] if numbered else opening[:1]
    first = (line for line in opening if line.kind in (Kind.THINGS, Kind.TITLE))
    labelled = (line for line in before if _LABEL.match(line.text) and _is_short(line))
    title = next(chain(told, first, labelled), None)
    for line in before:
        if line is title or line.kind in _ABOVE_THE_SIDES:
            line.kind = Kind.TITLE if line is title else Kind.BRIEFING
    for token in title.tokens if title else ():
        token.taken = "name"
    return title


def _is_short(line: Line) -> bool:
    return len(line.text) <= LONGEST_NAME and not (line.has_a_stop or line.order)


def _side(lines: list[Line], muster: Muster) -> None:
    opening, unnamed = lines[0], muster.side["name"]
    read_side(lines, muster)
    named = opening.tokens if is_versus(opening) and opening.stressed else opening.tokens[:3]
    if opening.camp in ROLES and has(opening.tokens[-2:-1], Sense.DASH, Sense.COLON):
        named = [*named, opening.tokens[-1]]  # "Attackers (Ann) - Soviet"
    named = opening.listing.subject if opening.listing else named
    camps = [token for token in named if token.sense is Sense.CAMP]
    if opening.introduces:
        camps = [token for token in camps if token.meaning.camp == opening.camp]
    # A nation is a better name than a role.
    if camp := min(camps, key=lambda token: token.meaning.camp in ROLES, default=None):
        name, initials = owner_of(camp.text), camp.meaning.spelling.isupper()
        muster.title(name if initials or not (name.isupper() or name.islower()) else name.title())
    elif is_versus(opening):
        muster.title(re.sub(r"(?i)^\w+\W+(?:the )?", "", str(muster.side["name"])))
    elif is_named(opening.party):
        muster.title(opening.party)
    elif muster.side["name"] == unnamed and opening.parts[:1] and opening.parts[0].is_heading:
        muster.title(opening.parts[0].name)
    if len(name := str(muster.side["name"])) > LONGEST_TALLY:
        muster.title(re.sub(r"(?<=\w) \(.*\)$", "", name))  # the banner has no room for a note
    listed = Listed.of(lines)
    for line in lines:
        if line.kind is Kind.PROSE and not line.parts:
            line.kind = Kind.BRIEFING
        if line.said_of or line.kind not in OF_THE_SCENARIO:
            remark_on(line, muster, listed)
    if opening.kind is Kind.TITLE:
        opening.kind = Kind.SIDE


def _finished(muster: Muster, lines: list[Line]) -> Reading:
    try:
        return muster.finish()
    except NoUnits as error:
        raise NoUnits(error.problems, as_read(lines), str(muster.side["name"])) from error
