"""How far down the list a heading reaches."""

from dataclasses import dataclass

from fusilier.rosters.typed.ancients.commands import is_a_command
from fusilier.rosters.typed.boundaries import DUG_IN, MOST_COMPARED, only_sets
from fusilier.rosters.typed.kinds import Line
from fusilier.rosters.typed.parts import COMPANY, Part
from fusilier.vocabulary import Size


@dataclass
class Open:
    """A heading that may yet take more lines."""

    line: Line
    part: Part
    first: Line | None = None  # under it

    def awaits(self, line: Line) -> bool:
        """Whether a line sets the depth of those under it, though its own line lists some."""
        return self.first is None or (self.first is self.line and line.depth > self.line.depth)

    def takes(self, line: Line, heading: bool, spaced: bool, solitary: bool) -> bool:
        first, size, mine = self.first, line.parts[0].size, self.part.size
        smaller = line.parts[0].is_smaller_than(self.part)
        larger = bool(size and mine and not smaller and (heading or first))
        if line.order == "element":
            return True
        if line.order == "unit" and first:
            return self.part.only_units
        if self.line.is_a_caption and first and line.after_gap and not (line.is_a_row or spaced):
            return self.part.only_units  # its table has ended
        if solitary and heading and is_a_command(self.part) and is_a_command(line.parts[0]):
            return line.depth > self.line.depth
        if first is None:
            return not (larger and size != mine and line.depth <= self.line.depth)
        unbulleted = first.is_bulleted and line.depth == self.line.depth and not line.after_gap
        if solitary and unbulleted and is_a_command(self.part) and not heading:
            return True
        if line.depth > self.line.depth:
            return not (larger and heading and line.depth < first.depth)
        if first.depth > self.line.depth or line.depth < first.depth:
            return self.part.only_units and line.depth >= first.depth
        if only_sets(self.part) and "command" in self.part.fields and _could_be_a_players(line):
            return True  # all are that player's, as far as the next
        if self.part.only_units:
            return not (larger and heading)
        if line.parts[0].has_parent and heading:
            return mine is Size.BRIGADE
        if self.part.copies > 1 and self.part.is_small and size is Size.ANY and not heading:
            return not line.parts[0].parts  # "Supports: Sherman" is not in each squad
        staff = self.part.role and self.part.size is None and not solitary  # unlike "Command A"
        if larger or (staff and line.parts[0].is_body):
            return False
        if line.after_gap and not spaced and not first.after_gap:
            return self._takes_after_a_gap(line.parts[0], heading)
        if not heading:
            return True
        if self.part.copies > 1 and self.part.is_small and not first.parts[0].is_heading:
            return False  # a recce troop that follows three squadrons is not in each
        if first.parts[0].is_heading and (first.parts[0].size or 0) == (size or 0):
            return True
        if mine is Size.BRIGADE:
            return True
        if mine is Size.BATTALION and line.parts[0].is_designated and not size:
            return False  # "1/7th Queens" is the next battalion
        later = only_sets(line.parts[0]) and "arrives" in line.parts[0].fields
        if self.part.is_small and (later or _are_of_two_sorts(self.part, line.parts[0])):
            return False
        return line.parts[0].is_small or (line.parts[0].is_vague and bool(mine))

    def _takes_after_a_gap(self, part: Part, heading: bool) -> bool:
        """A blank line ends a unit, but not between its own companies or platoons."""
        assert self.first
        if _is_over_units(self.part, self.first.parts[0]) and (heading or part.parts) and part.size:
            return not part.fields.keys() & {"arrives", *DUG_IN}
        numbered = part.size is Size.PLATOON and any(map(str.isdigit, part.name))
        if numbered and self.part.size is Size.COMPANY and self.first.parts[0].role:
            return True
        if self.part.size is Size.REGIMENT and part.size is Size.BATTALION:
            only_staff = all(each.role for each in self.part.parts[:3])
            follows = any(each.size is Size.BATTALION for each in self.part.parts[-1:])
            return only_staff or follows or self.first.parts[0].is_heading
        if self.part.size is Size.BRIGADE or self.first.parts[0].is_heading:
            return heading and (self.part.size is Size.BRIGADE or part.is_small)
        large = (self.part.size or 0) >= Size.BATTALION
        its_own = part.is_lettered or bool(part.named("support|weapons|hq"))
        its_own = its_own and not (part.named("squadron|sqn") and _has_companies(self.part))
        return large and part.is_small and its_own and not part.fields


def _is_over_units(heading: Part, first: Part) -> bool:
    """As "Turn 4:" is, where a whole body is the first thing under it."""
    says = "arrives" in heading.fields and not (heading.size or heading.kit)
    return says and bool(first.size and (first.is_heading or first.parts))


def _could_be_a_players(line: Line) -> bool:
    """As troops and their bodies could, unlike "Ben:", "Turn 4:" and "Reinforcements"."""
    part = line.parts[0]
    return bool((part.size or 0) > Size.SECTION or part.kit or part.is_counted or part.role)


def _has_companies(body: Part) -> bool:
    return any(each.named(COMPANY) for each in body.parts[:MOST_COMPARED])


def _are_of_two_sorts(battery: Part, troop: Part) -> bool:
    """As a field battery and an AA troop are, and a squadron of tanks and a platoon."""
    tanks = battery.named("squadron|sqn") and any(
        e.is_armour and not e.role for e in battery.parts[:1]
    )
    if tanks and troop.named("platoon|pl") and not troop.kit:
        return True
    kinds = {part.kit.kind for part in (battery, troop) if part.kit and part.kit.is_towed}
    return len(kinds) == 2
