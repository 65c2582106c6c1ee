"""Where one unit ends and the next begins."""

from collections.abc import Callable

from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.no_units import is_aircraft
from fusilier.rosters.typed.parts import BATTERY, COMPANY, OF_TANKS, Part
from fusilier.rosters.typed.tokens import has, largest_body
from fusilier.vocabulary import Size, Vocabulary

# An element that differs from its unit in one of these can be no part of it.
WHEREABOUTS = ("arrives", "off_table", "hidden", "command")
DUG_IN = ("dug_in", "position")
MOST_COMPARED = 20  # of a heading's parts, so that a long list takes linear time
_MOST_BATTERIES = 12  # under one heading
_ARTILLERY = r"batter(?:y|ies?)|bty|arty|artiller\w+|field \w+|RH?A"
_LIGHTEST_DESTROYER = 10  # tonnes; a gun on a half-track or a lorry is its battalion's own
_LEADING = (Sense.HQ, Sense.COMMANDER)

Fields = dict[str, object]


def stands_apart(
    holder: Part, part: Part, vocabulary: Vocabulary, has_template: Callable[[Part], bool]
) -> bool:
    """Whether something under a heading is a unit, and no element of that heading."""
    if part.order:
        return part.order == "unit" or holder.line == 0
    if is_aircraft(part):
        return True  # so that it is left out by itself
    size, least = part.size or Size.ANY, vocabulary.unit_size
    if holder.only_units or vocabulary.solitary or size >= Size.BATTALION:
        return not (size >= Size.BATTALION and part.figures and (holder.size or 0) == size)
    if _is_elsewhere(holder, part):
        if not part.is_heading:
            part.assume("a unit of its own, as it differs from the rest in where or whose it is")
        return True
    grade, mixed = part.fields.get("quality"), holder.size in (Size.ANY, Size.BRIGADE)
    mixed = mixed or not (holder.size or holder.is_designated or part.is_heading)
    if mixed and grade and grade != holder.fields.get("quality"):
        return any(each.fields.get("quality") != grade for each in holder.parts[:MOST_COMPARED])
    if _has_his_own_card(part, vocabulary):
        return True
    if least >= Size.BATTALION and _is_artillery_in_support(holder, part):
        return True
    if not (part.parts or part.is_heading):
        return least <= size and least < Size.BATTALION and has_template(part)
    if not part.is_heading and not part.is_body:
        return False
    if (holder.size or 0) >= Size.BATTALION and _is_of_another_regiment(holder, part):
        return True
    if _is_a_squadron_beside_companies(holder, part):
        return True
    if size < least and _is_one_more_company(holder, part):
        return False
    return size >= least or holder.size is Size.BRIGADE or _is_another_heading(holder, part)


def strays(body: Part, vocabulary: Vocabulary) -> list[Part]:
    """Those under a company that can be no part of its battalion, as a hidden gun cannot."""
    has_men = body.is_heading and body.adds_figures  # "HQ", over "CO + 4" and a mortar
    return [
        each
        for each in (body.parts if has_men or body.parts[1:] else ())
        if _is_elsewhere(body, each)
        or (has_men and _whereabouts(each).items() - body.fields.items())
        or _has_his_own_card(each, vocabulary)
    ]


def go_with_them(body: Part, astray: list[Part]) -> bool:
    """Where only its tows or its observer would be left, the whole body is where they are."""
    left = [each for each in body.parts if each not in astray]
    spare = all(each.role == "observer" or (each.kit and each.kit.carries) for each in left)
    if whole := (spare and not body.adds_figures) or any(each.is_figures for each in astray):
        body.fields = _whereabouts(astray[0]) | body.fields
    return whole


def is_left_with_its_observers(battery: Part, inner: list[Part], apart: set[Part]) -> bool:
    """As one is whose guns are off the table. It must be given no more."""
    kept = [each for each in inner if each not in apart]
    watch = bool(kept) and all(each.role == "observer" for each in kept)
    return watch and bool(battery.named(_ARTILLERY)) and "artillery" in map(_arm, apart)


def graded_apart(battalion: Part, parts: list[Part], given: Fields) -> set[Part]:
    """The one company that is given another quality. What ends a run of them may be of all."""
    if battalion.size is not Size.BATTALION or battalion.copies > 1:
        return set()
    usual = (given | battalion.fields).get("quality", "average")
    odd = [each for each in parts if each.fields.get("quality", usual) != usual]
    if len(odd) != 1:
        return set()
    (company,) = odd
    one = company.size is Size.COMPANY and company.copies == 1 and not company.role
    run = [each for each in parts if each.line == company.line]
    ends_a_run = run[1:] and company is run[-1]
    others = any(e.size is Size.COMPANY and e.figures for e in parts if e is not company)
    if not (one and others) or ends_a_run or company.order:
        return set()
    company.doubts.append(
        f"its quality is not that of {battalion.name}, so it is a unit of its own"
    )
    return {company}


def _has_his_own_card(part: Part, vocabulary: Vocabulary) -> bool:
    calls = part.calls is not None and _arm(part.calls) == "artillery"
    return calls and vocabulary.unit_size >= Size.BATTALION


def _is_one_more_company(holder: Part, part: Part) -> bool:
    """As "4 Kp: MMG, mortar" is, in a battle group whose rifle companies are its own elements."""
    rifles = any(e.size is Size.COMPANY and e.figures for e in holder.parts[:MOST_COMPARED])
    plain = part.is_small and not (part.is_heading or part.fields or part.has_parent)
    return holder.size is Size.BRIGADE and rifles and plain and _arm(part) == "foot"


def is_a_whole_force(holder: Part) -> bool:
    """Tanks and infantry are no one unit for being under "Normandy 1944" or "The Poles had"."""
    if holder.is_heading and only_sets(holder) and holder.fields.keys() & {"quality", "command"}:
        return True  # nor is "Elite" or "Ann" the name of one
    body = has(holder.tokens, Sense.BODY, Sense.HQ, Sense.TROOPS) or holder.is_designated
    if body or holder.size or holder.kit or holder.is_sized or holder.order or holder.fields:
        return False
    parts = holder.parts[:MOST_COMPARED]
    infantry = any((e.on_foot or e.size) and not e.kit and _arm(e) == "foot" for e in parts)
    tanks = any(_arm(each) == "tanks" and each.copies > 1 for each in parts)
    return infantry and tanks and not any(each.is_hq for each in parts)


def only_sets(heading: Part) -> bool:
    """As "Turn 3" does, which names no troops."""
    said = [token for token in heading.tokens if token.sense is not Sense.FILLER]
    return len(said) == 1 and not heading.order and has(said, Sense.FIELD, Sense.VALUE)


def labelled_like(holder: Part, units: set[Part], unit_size: Size) -> set[Part]:
    """Where a force has its units a line each, its other lines that have a name are units too."""
    size = holder.size or Size.BRIGADE
    gathered = unit_size < size is Size.BATTALION and not holder.text  # under an HQ, by no heading
    if not (size is Size.BRIGADE or gathered):
        return set()
    lines = [each for each in holder.parts if each.link is None and not each.is_heading]
    whole = (each for each in lines if each in units and (each.size or 0) >= unit_size)
    if not any(each.parts for each in whole):
        return set()
    if any(each.size is Size.COMPANY and each.figures for each in lines[:3]):
        return set()  # it starts as a battalion does, and may be one
    named = (each for each in lines if each.parts and each.name and not each.order)
    return {each for each in named if not (gathered and each.role)}


def said_of(part: Part, given: Fields) -> Fields:
    """What holds of a heading's fields. Those who come on later are not dug in."""
    late = DUG_IN if "arrives" in _whereabouts(part) else ()
    own = [name for name in given if part.parts and all(name in e.fields for e in part.parts)]
    return {name: value for name, value in given.items() if name not in (*late, *own)}


def only_supports(unit: Part, part: Part) -> bool:
    """As tanks do that come on later, under a battalion that has none."""
    late = "arrives" in part.fields and _arm(part) == "tanks" and not part.size
    others = (_arm(each) for each in unit.parts[:MOST_COMPARED])
    return late and unit.size is Size.BATTALION and "tanks" not in others


def _is_elsewhere(holder: Part, part: Part) -> bool:
    """Whether it arrives, hides or is commanded apart from the others."""
    own = _whereabouts(part).items() - holder.fields.items()
    return bool(own) and not all(
        own <= _whereabouts(each).items() for each in holder.parts[:MOST_COMPARED]
    )


def _is_one_of_batteries(holder: Part, part: Part) -> bool:
    """With nothing beside them, such as tows, that would be left to nobody."""
    listed = holder.parts[:_MOST_BATTERIES]
    return part in listed and len(listed) > 1 and all(e.named(BATTERY) for e in listed)


def _is_another_heading(holder: Part, part: Part) -> bool:
    """A heading under a heading starts a unit if it is of another quality or arm."""
    if part.role or Size.ANY < (part.size or 0) < Size.COMPANY:
        return False
    if not part.is_heading:
        if holder.size is Size.ANY and holder.line != part.line and "quality" in part.fields:
            return True  # under "Reinforcements", each body that is given its quality
        placed = not holder.size and holder.fields.keys() & {"arrives", "off_table"}
        named = (part.is_lettered and part.named(OF_TANKS)) or _is_one_of_batteries(holder, part)
        if placed and named and part.link is None:
            return True  # as it is with its tanks on the lines below
        mixed = holder.size is not None and not holder.is_small and holder.line != part.line
        tanks = part.size in (Size.ANY, Size.COMPANY) and _arm(part) == "tanks"
        return mixed and tanks and _arm(holder) == "foot"
    if part.size is holder.size is Size.ANY and any(each.is_hq for each in part.parts[:1]):
        return True  # a formation with a headquarters of its own
    quality = part.fields.get("quality")
    if quality and quality != holder.fields.get("quality"):
        return True
    if (
        not holder.size
        and (not part.size or holder.parts[0].is_heading)
        and not holder.parts[0].role
    ):
        return not (holder.fields.get("quality") and part.size)
    leading = next((each for each in holder.parts if not each.role), part)
    return _arm(part) != _arm(leading) and "foot" in (_arm(leading), _arm(part))


def _is_of_another_regiment(holder: Part, part: Part) -> bool:
    """As "B Sqn 3rd Hussars" is, after an infantry battalion's companies."""
    named = largest_body(part.tokens) >= Size.BATTALION
    leading = next((each for each in holder.parts[:MOST_COMPARED] if not each.role), part)
    return (named or part.has_parent) and not part.role and _arm(part) != _arm(leading)


def _is_a_squadron_beside_companies(battalion: Part, part: Part) -> bool:
    """Of armoured cars, which are otherwise as much a battalion's own as its carriers are."""
    level = battalion.size is Size.BATTALION and part.depth <= battalion.depth and part.link is None
    if not (level and part.named("squadron|sqn") and part.parts):
        return False
    companies = (e for e in battalion.parts[:MOST_COMPARED] if e.named(COMPANY))
    return part.parts[0].is_armour and any(e.figures for e in companies)


def _is_artillery_in_support(holder: Part, part: Part) -> bool:
    """Beside other arms, or under "Divisional support", a battery and its observer are units."""
    if holder.size is not Size.ANY and (holder.is_small or _arm(holder) == "artillery"):
        return False
    batteries = [each for each in holder.parts[:MOST_COMPARED] if _is_a_battery(each)]
    if holder.size is not Size.ANY:  # a battalion's gun platoon is its own
        batteries = [each for each in batteries if each.named(_ARTILLERY)]
    watches = part.role == "observer" and not part.named("mortar")
    return part in batteries or (bool(batteries) and watches)


def _is_a_battery(part: Part) -> bool:
    return bool(part.parts) and (part.is_body or part.is_branch) and _arm(part) == "artillery"


def only_follows(unit: Part, part: Part) -> bool:
    """Whether a body of another arm is only next in the list, and not set under the unit."""
    level = part.link is None and part.line != unit.line and part.depth <= unit.depth
    headed = unit.size is None and any(each.is_hq for each in unit.parts[:1])
    one_arm = headed or Size.ANY < (unit.size or 0) < Size.BRIGADE
    other_arm = one_arm and _arm(unit) != "artillery"
    tanks = part.is_body and _arm(part) == "tanks" and _arm(unit) != "tanks"
    tanks = tanks or _is_a_squadron_beside_companies(unit, part)
    watches = part.role == "observer" and not part.calls
    return level and other_arm and (tanks or watches or _is_a_battery(part))


def _whereabouts(part: Part) -> Fields:
    """Where it is and whose, as its own line says, or all of those under it."""
    found = {name: part.fields[name] for name in WHEREABOUTS if name in part.fields}
    for inner in part.parts:
        if inner.line == part.line:
            found = _whereabouts(inner) | found
    return _common_whereabouts(part) | found


def _common_whereabouts(body: Part) -> Fields:
    if not body.is_heading or body.adds_figures or not body.is_small:
        return {}
    common: Fields | None = None
    for each in map(_whereabouts, body.parts):
        common = dict(each.items() & (each if common is None else common).items())
        if not common:
            break
    return common or {}


def _arm(part: Part) -> str:
    while part.parts:
        part = next((each for each in part.parts if not each.role), part.parts[0])
    kind = part.kit.kind if part.kit else ""
    if kind in ("field-gun", "self-propelled-gun"):
        return "artillery"
    light = part.kit is not None and part.kit.tonnes < _LIGHTEST_DESTROYER
    return "tanks" if kind == "tank" or (kind == "tank-destroyer" and not light) else "foot"


def gathered_by_hq(holder: Part) -> list[Part]:
    """Under no heading, an HQ and the elements that follow it are one unit."""
    gathered: list[Part] = []
    unit = None
    for part in holder.parts:
        if (part.is_hq or (part.role == "commander" and not part.size)) and not (
            part.order or _has_only_commanders(unit)
        ):
            name = _led_by(part) or holder.name or "Force"
            unit = Part(part.line, name, parts=[part], size=Size.BATTALION)
            unit.fields = _whereabouts(part)
            gathered.append(unit)
        elif unit and not part.order and _follows_an_hq(part) and not _comes_apart(unit, part):
            unit.parts.append(part)
        else:
            gathered.append(part)
            unit = None
    return [each.parts[0] if len(each.parts) == 1 and not each.text else each for each in gathered]


def _led_by(hq: Part) -> str:
    """A "Company HQ" leads a company, but an "HQ Platoon" leads no platoon."""
    words = [token for token in hq.tokens if token.taken in ("name", "type")]
    if [token.sense for token in words] == [Sense.HQ, Sense.BODY]:
        return ""
    kept = (t for t in words if t.sense not in _LEADING and t.meaning.size is not Size.SECTION)
    return " ".join(token.text for token in kept)


def _has_only_commanders(unit: Part | None) -> bool:
    return unit is not None and all(each.role for each in unit.parts[:5])


def _comes_apart(unit: Part, part: Part) -> bool:
    """As another player's do, a gun of another quality, and tanks after "CO + 3 (turn 3)"."""
    if len({_whereabouts(each).get("command") for each in (unit.parts[0], part)} - {None}) > 1:
        return True
    grades = {each.fields.get("quality") for each in (unit.parts[0], part)}
    if len(grades - {None}) > 1 and any(each.is_heavy for each in (part, *part.parts)):
        return True
    only_its_hq = len(unit.parts) == 1 and not unit.parts[0].is_vehicle
    return "arrives" in unit.fields and part.is_heavy and only_its_hq


def _follows_an_hq(part: Part) -> bool:
    if part.is_body and (part.size or part.role):
        return part.is_small
    return not (part.is_heading or part.after_gap or (part.parts and part.is_designated))
