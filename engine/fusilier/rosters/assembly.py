"""From drafts to a force, with a remark for all that was assumed or not understood."""

from collections import defaultdict
from collections.abc import Iterator

from fusilier.battle import Element
from fusilier.errors import Refused
from fusilier.forces import Force, check_size
from fusilier.model import LONGEST_NAME
from fusilier.rosters.lexicon import Level
from fusilier.rosters.names import Names, in_one_series, names_for, numbered_on, owned
from fusilier.rosters.origins import Made, origins_of
from fusilier.rosters.remarks import LineRead, Reading, Remark, Report
from fusilier.rosters.totals import Totals
from fusilier.rosters.typed.glossary import Glossary
from fusilier.units import MOST_WORKS, AnyUnit, links, numbered
from fusilier.vocabulary import Draft, Size
from fusilier.words import capitalised, listed, singular

LEFT_OUT = "starts a second side, which is left out"
MOST_OFFERS = 200  # each takes a search of the whole glossary


class NoUnits(Refused):
    """It carries what was made of each line, so that the list can be mended."""

    def __init__(
        self, problems: tuple[Remark, ...], lines: tuple[LineRead, ...], side: str = ""
    ) -> None:
        found = f"No unit was found for {side}." if side else "No unit was found."
        super().__init__(f"{found} {problems[0]}" if problems else found)
        self.problems, self.lines = problems, lines


class Muster:
    """Collects what a list or a sheet says, and then makes the force."""

    def __init__(self, glossary: Glossary, name: str, report: Report) -> None:
        self.glossary, self.lexicon, self.report = glossary, glossary.lexicon, report
        self.side: dict[str, object] = {}
        self.works: list[dict[str, object]] = []
        self.units: list[Draft] = []
        self.totals = Totals(self.lexicon.vocabulary)
        self.lines: tuple[LineRead, ...] = ()
        self.second_side = 0  # the line at which one starts that is left out
        self.wanted = 0  # which of a sheet's two sides
        self.accepted: set[int] = set()  # the lines that the player has said are right
        self.exact = False  # Fusilier wrote it, so there is nothing to fill in
        self.title(name)
        self._listed = 0
        self._assumptions: list[Remark] = []
        self._problems: list[Remark] = []
        self._queried: set[int] = set()
        fields = self.lexicon.fields
        self._rides = next((n for n in fields if fields[n].spec.hint.links_element), "")

    def title(self, name: str) -> None:
        self.side["name"] = name.strip()[:LONGEST_NAME] or "Force"

    def assume(self, line: int, text: str) -> None:
        self._assumptions.append(Remark(line, f"{text}."))

    def query(self, line: int, text: str, strange: str = "") -> None:
        """A near miss among the `strange` words is offered, and never assumed."""
        offers = self.glossary.nearest(strange) if len(self._problems) < MOST_OFFERS else ()
        offers = () if strange in offers else offers  # it is a call sign
        offer = f" Is “{strange}” {listed(offers, 'or')}?" if offers else ""
        self._queried.add(line)
        stop = "" if text.endswith((".", "?")) else "."
        self._problems.append(Remark(line, f"{text}{stop}{offer}", strange, offers))

    def leave_out_a_side(self, line: int, name: str) -> None:
        self.second_side = line
        self.query(line, f"“{name}” {LEFT_OUT}")

    def has_queried(self, line: int) -> bool:
        return line in self._queried

    def give(self, unit: Draft, fields: dict[str, object], line: int) -> None:
        """Set a unit's fields. Where two of its lines disagree, the first stands."""
        for name, value in fields.items():
            kept = unit.fields.setdefault(name, value)
            if kept is None:
                unit.fields[name] = value
            elif value not in (None, kept):
                spec = self.lexicon.fields[name].spec
                said = f"{spec.title} “{spec.show(value)}” is left out"
                self.query(line, f"{said}: all of {unit.name} has “{spec.show(kept)}”")

    def add(self, unit: Draft, element: Draft) -> None:
        self.give(unit, self.split_off(element, "unit"), element.line)
        unit.elements.append(element)
        self._listed += 1
        check_size(len(self.units), self._listed)

    def add_alone(self, element: Draft) -> Draft:
        """Make a unit of one element."""
        unit = Draft(element.line, element.name)
        if self.lexicon.vocabulary.solitary or (element.size or 0) >= Size.BATTALION:
            unit.count, element.count = element.count, None
            unit.plural = element.plural and not self.lexicon.vocabulary.solitary
        self.units.append(unit)
        self.add(unit, element)
        return unit

    def dig(self, works: Draft) -> None:
        """Add minefields, wire or the like to the side."""
        if len(self.works) >= MOST_WORKS or not 0 < works.copies < 1000:
            limit = f"a side has at most {MOST_WORKS} kinds of field works, and 1 to 999 of each"
            self.query(works.line, f"“{works.name}” is left out: {limit}")
            return
        kind = works.kit.kind if works.kit and works.kit.kind in ("mines", "wire") else "other"
        name = capitalised(works.name)[:LONGEST_NAME] or "Field works"
        self.works.append({"name": name, "kind": kind, "count": works.copies})
        works.assume("field works, and no unit")
        self.remark_on(works, name)

    def split_off(self, draft: Draft, level: Level) -> dict[str, object]:
        names = [name for name in draft.fields if self.lexicon.fields[name].level == level]
        return {name: draft.fields.pop(name) for name in names}

    def remark_on(self, draft: Draft, name: str) -> None:
        if draft.assumed:
            self.assume(draft.line, f"{name}: {'; '.join(dict.fromkeys(draft.assumed))}")
        if draft.doubts:
            doubts = "; ".join(dict.fromkeys(draft.doubts))
            self.query(draft.line, f"{name}: {doubts}", draft.strange)
        if unread := [note for note in draft.unread if note]:
            verb = "are" if unread[1:] else "is"
            said = ", ".join(f"“{note}”" for note in unread)
            strange = self.glossary.strange(unread[0])
            self.query(draft.line, f"{name}: {said} {verb} not understood", strange)

    def finish(self) -> Reading:
        for draft in self.units:
            self._spread(draft)
        drafts = [unit for unit in self.units if unit.elements]
        _check_copies(drafts)
        if not self.exact:
            drafts = self.lexicon.vocabulary.complete(drafts)
        check_size(
            sum(unit.copies for unit in drafts),
            sum(u.copies * e.copies * _with_transport(e) for u in drafts for e in u.elements),
        )
        made: list[Made] = []
        for place, draft in enumerate(drafts):
            self.report(0.7 + 0.3 * place / len(drafts))
            made += self._units(draft)
        if not made:
            raise NoUnits(in_order(self._problems), self.lines)
        if not self.exact:
            for line, text, wrong in self.totals.check(made):
                self.query(line, text) if wrong else self.assume(line, text)
        side = self.lexicon.game.side.read({"works": self.works} | self.side)
        force = Force(side, tuple(self._linked(made)))
        settled = [each for each in self._problems if each.line in self.accepted]
        problems = [each for each in self._problems if each.line not in self.accepted]
        remarks = (in_order(self._assumptions + settled), in_order(problems))
        origins = origins_of(made, self.lexicon.vocabulary)
        return Reading(force, *remarks, self.lines, self.second_side, origins)

    def _spread(self, unit: Draft) -> None:
        """Put each field where it belongs: "dug in" on a heading is said of every element."""
        shared = self.split_off(unit, "element")
        total = shared.pop("strength", unit.figures)
        for draft in (unit, *unit.elements):
            self.side |= self.split_off(draft, "side")
        for element in unit.elements:
            element.fields = shared | element.fields
        if not unit.elements:
            self.query(unit.line, f"“{unit.name}” is left out: nothing is listed under it")
        elif isinstance(total, int):
            self.totals.of_parts(unit.line, total, unit.elements)

    def _units(self, draft: Draft) -> Iterator[Made]:
        elements: list[Element] = []
        sources: list[Draft] = []
        riding: list[tuple[int, Draft]] = []
        series = in_one_series(draft.elements)
        for each in draft.elements:
            made = self._elements(each, draft, len(elements), series.get(each))
            if each.fields.get(self._rides):
                riding += [
                    (place, each) for place in range(len(elements), len(elements) + len(made))
                ]
            elements += made
            sources += [each] * len(made)
        if riding:
            self._mount(elements, riding)
        if not elements:
            if draft.elements and draft.elements[0].line != draft.line:
                why = "nothing under it was understood"
                self.query(draft.line, f"“{draft.name}” is left out: {why}")
            return
        model, name = self.lexicon.game.unit, draft.name or "Unit"
        fields = {n: value for n, value in draft.fields.items() if not self._is_link(n)}
        try:
            names = names_for(name, draft)
            units = [model.read(fields | {"name": n, "elements": elements}) for n in names]
        except Refused as error:
            self.query(draft.line, f"“{name[:60]}” is left out: {error}")
        else:
            self.remark_on(draft, name)
            yield from (Made(draft, unit, sources) for unit in units)

    def _elements(
        self, draft: Draft, unit: Draft, before: int, names: list[str] | None
    ) -> list[Element]:
        """Each copy of an element, with its own transport after it."""
        whole = len(unit.elements) == 1
        name = draft.name or (whole and unit.name) or "Figures"
        if draft.fields.get("strength") is None:
            said = ", ".join(filter(None, (draft.name, *draft.unread))) or draft.text or name
            why = draft.doubts[-1] if draft.doubts else "say what it is"
            self.query(
                draft.line, f"“{said}” is not understood and is left out: {why}", draft.strange
            )
            return []
        vehicle = draft.transport
        elements: list[Element] = []
        try:
            for each in names or names_for(name, draft):
                if not vehicle or "strength" not in vehicle.fields:
                    elements.append(self._element(draft, each))
                    continue
                place = before + len(elements) + 2
                elements.append(self._element(draft, each, place))
                one = vehicle.plural and vehicle.fields["strength"] == 1
                called = owned(each, singular(vehicle.name) if one else vehicle.name)
                carriers = names_for(called, vehicle)
                elements += [self._element(vehicle, carrier) for carrier in carriers]
        except Refused as error:
            self.query(draft.line, f"“{name[:60]}” is left out: {error}")
            return []
        self.remark_on(draft, name)
        if vehicle:
            self.remark_on(vehicle, vehicle.name)
        return elements

    def _element(self, draft: Draft, name: str, rides: int = 0) -> Element:
        fields = draft.fields | draft.records | {"name": name}
        if self._rides:
            fields[self._rides] = rides or None
        return self.lexicon.game.element.read(fields)

    def _mount(self, elements: list[Element], riding: list[tuple[int, Draft]]) -> None:
        """A sheet names each rider's vehicle."""
        names = Names(element.name for element in elements)
        for place, draft in riding:
            called, title = str(draft.fields[self._rides]), self.lexicon.fields[self._rides].title
            found = [each for each in names.places(called) if each != place + 1]
            if len(found) == 1:
                elements[place] = elements[place].but(**{self._rides: found[0]})
            else:
                why = "several elements have" if found else "no other element of its unit has"
                self.query(draft.line, f"{draft.name}: {title} “{called}”, but {why} that name")

    def _is_link(self, name: str) -> bool:
        return self.lexicon.fields[name].spec.hint.links_unit

    def _linked(self, made: list[Made]) -> Iterator[AnyUnit]:
        drafts = [each.draft for each in made]
        called = numbered_on((each.unit.name, each.draft) for each in made)
        units = numbered(e.unit.but(name=name) for e, name in zip(made, called, strict=True))
        names = Names(unit.name for unit in units)
        copies: dict[Draft, list[int]] = defaultdict(list)
        for draft, unit in zip(drafts, units, strict=True):
            copies[draft].append(unit.id)
        for draft, unit in zip(drafts, units, strict=True):
            for name in links(unit):
                if (wanted := draft.fields.get(name)) is None:
                    continue
                if isinstance(wanted, Draft):
                    said, found = wanted.name, copies[wanted][:1]
                    copies[wanted] = copies[wanted][1:] + found  # the next link takes the next copy
                else:
                    said, found = str(wanted), names.places(str(wanted))
                if len(found) == 1:
                    unit = unit.but(**{name: found[0]})
                else:
                    title = self.lexicon.fields[name].title
                    why = "several units have" if found else "no unit has"
                    self.query(draft.line, f"{unit.name}: {title} “{said}”, but {why} that name")
            yield unit


def _check_copies(units: list[Draft]) -> None:
    """Too many units is most often a number of men that was read as a count."""
    try:
        check_size(sum(unit.copies for unit in units), 0)
    except Refused as error:
        most = max(units, key=lambda unit: unit.copies)
        cause = f" Line {most.line} counts {most.copies:,} of them." if most.copies > 1 else ""
        raise Refused(f"{error}{cause}") from error


def _with_transport(element: Draft) -> int:
    return 1 + element.transport.copies if element.transport else 1


def in_order(remarks: list[Remark]) -> tuple[Remark, ...]:
    return tuple(sorted(dict.fromkeys(remarks), key=lambda remark: remark.line))
