"""Joins the parts that make one element."""

from collections import defaultdict
from dataclasses import replace

from fusilier.rosters.typed.attaching import (
    are_only_among,
    come_together,
    count_among,
    doubt_its_only_tank,
    doubt_unknown_holder,
    only_goes_with,
    take_in_its_officers,
)
from fusilier.rosters.typed.counting import named_by
from fusilier.rosters.typed.equipping import equip
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.headcount import (
    add_figures,
    count_gunners,
    count_heads,
    count_stands,
    name_terms,
    share_crews,
    share_strength,
    take_out_its_teams,
    told_apart,
)
from fusilier.rosters.typed.inheriting import take_after_their_body
from fusilier.rosters.typed.merging import (
    called,
    describe,
    is_call_sign,
    named_first,
    take_after,
    with_its_commander,
)
from fusilier.rosters.typed.owners import Owners
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.riding import (
    doubt_its_riders,
    follows_a_bracket,
    mounted,
    with_its_riders,
)
from fusilier.rosters.typed.summaries import count_once, only_divide, take_out, without_sums
from fusilier.rosters.typed.tokens import has
from fusilier.vocabulary import Size, Vocabulary


def fold(part: Part, vocabulary: Vocabulary) -> list[Part]:
    """The part, and after it any that stood within it but can be no part of it."""
    part.parts = [each for inner in part.parts for each in fold(inner, vocabulary)]
    return join(part, vocabulary)


def join(part: Part, vocabulary: Vocabulary) -> list[Part]:
    """As `fold`, where the parts within are already folded."""
    inner, part.parts = with_its_commander(named_first(part.parts)), []
    part.accompanied = part.accompanied or any(each.link is Sense.WITH for each in inner[:1])
    _take_its_number(part, inner)
    if not vocabulary.counts_figures and _only_leads(part, inner):
        part.size, part.is_leader, part.people, part.on_foot = Size.ANY, False, False, False
    if _has_companies(part, inner):
        part.size = Size.BATTALION
    _count_within(part, inner, vocabulary)
    labels = _labels_its_kit(part, inner)
    _give_out_figures(part, inner, vocabulary)
    take_after_their_body(part)
    _give_out_kit(part)
    take_out_its_teams(part)
    part.parts = without_sums([each for bodies in part.parts for each in told_apart(bodies)])
    count_once(part)
    if len(part.parts) == 1 and describe(part, part.parts[0]):
        part.parts.clear()
    if len(part.parts) == 1 and is_call_sign(part, part.parts[0]):
        return [called(part, part.parts[0])]
    if only_divide(part, part.parts):
        part.parts.clear()
    for each in part.parts:
        take_after(part, each)
    take_out(part)
    for each in part.parts if (part.size or 0) >= Size.BATTALION else ():
        if each.is_figures and each.copies > 1 and not each.role:
            each.name, each.size, each.on_foot = "Company", Size.COMPANY, True  # "3 x 8 figs"
    if _is_a_battalion(part):
        part.size = Size.BATTALION
    doubt_its_only_tank(part)
    doubt_unknown_holder(part)
    beside = part.parts if only_goes_with(part) else []
    _one_for_each(part, beside)
    if part.only_units or labels or (part.can_hold and not _is_one_itself(part)):
        part.parts = [each for each in part.parts if each not in beside]
        come_together(part, beside)
        return [part, *beside]
    inner, part.parts = part.parts, []
    if part.accompanied:
        _one_for_each(part, inner)
    come_together(part, inner)
    return [with_its_riders(part), *inner]


def _is_one_itself(part: Part) -> bool:
    """As the first of "landing craft with 2 Shermans" and "a tank in a landing craft" is."""
    if part.is_leader and part.is_sized:
        return True
    if not part.is_vehicle or part.is_body or part.is_branch or part.is_heading:
        return False
    arm = has(part.tokens[-1:], Sense.BRANCH) or part.named("armou?red rec(?:ce|on)$")
    if arm and all(each.is_armour for each in part.parts):
        return False
    return part.accompanied or any(e.link is Sense.IN or not e.is_vehicle for e in part.parts)


def _take_its_number(part: Part, inner: list[Part]) -> None:
    """That of "5 Blankshires: HQ, 3 companies" is likelier its name than its count."""
    unknown = part.strange.istitle() and not (part.is_known or part.each)
    has_an_hq = any(each.is_hq and not each.each for each in inner[:1])
    if part.bare_count and part.copies > 1 and unknown and has_an_hq:
        part.take_count_as_name()
        part.doubts.append(named_by(part.bare_count))


def _only_leads(officer: Part, inner: list[Part]) -> bool:
    """As in "Major Orlov with 4 T-34s", who is no stand of infantry."""
    named = officer.is_leader and officer.strange and not (officer.role or officer.link)
    led = any(e.copies > 1 and e.is_armour for e in inner[:1] if e.link is Sense.WITH)
    return bool(named) and led and not officer.is_sized


def _count_within(part: Part, inner: list[Part], vocabulary: Vocabulary) -> None:
    """What the numbers in a body count depends on its size."""
    if part.size is Size.SECTION or (part.is_men and not part.size and _lists_men(inner)):
        told = any(each.is_figures for each in inner)  # and so its weapons are no more men
        for each in (each for each in inner if not (told and each.kit)):
            count_heads(each, vocabulary, in_section=True)
    elif (part.size or 0) >= Size.COMPANY and not (vocabulary.counts_figures or part.figures):
        count_stands(inner)
    if has(part.tokens[:1], Sense.NUMBER) and part.count is None and _says_each(part, inner):
        part.doubts.append(named_by(part.tokens[0]))  # "3 Coy (3 platoons each)"
    if (part.size or 0) >= Size.BATTALION:
        name_terms(inner)
    count_gunners(inner)


def _give_out_figures(part: Part, inner: list[Part], vocabulary: Vocabulary) -> None:
    """The part keeps those of `inner` that are nobody's figures."""
    owners = Owners(part, inner)
    unsized = {each: each.role for each in (part, *inner) if each.figures is None}
    given: defaultdict[Part, list[Part]] = defaultdict(list)
    for each in inner:
        if host := owners.of(each):
            add_figures(host, each)
            given[host].append(each)
        else:
            part.parts.append(each)
    for host, men in given.items():
        if host in unsized and are_only_among(replace(host, role=unsized[host]), men):
            count_among(host, men)
            whole = vocabulary.counts_figures and (host.size or 0) <= Size.COMPANY
            host.role = unsized[host] or (host.role if whole else None)  # or it takes no template
    take_in_its_officers(part)
    count_heads(part, vocabulary)
    share_crews(part.parts)
    share_strength(part.parts)
    rides = part.kit and (part.kit.carries or _is_armoured_infantry(part, inner))
    if rides and part.size and part.figures and not part.crew:
        part.kit, part.on_foot = None, True  # "Carrier Platoon: 6 figs"


def _give_out_kit(part: Part) -> None:
    """It keeps those of its parts that are nobody's weapon or transport."""
    inner, part.parts = mounted(part.parts), []
    large = (part.size or 0) > Size.SECTION and part.figures is None
    holds_bodies = large and any(each.is_body and not each.role for each in inner)
    for each in inner:
        one_of_them = holds_bodies and each.link is Sense.COLON  # "7 Platoon: PIAT, rifle group"
        before = part.parts[-1:] if each.link and not follows_a_bracket(each, part) else []
        hosts = [*before, *(() if one_of_them else [part])]
        if not any(equip(host, each, within=host is part) for host in hosts):
            _doubt_its_owner(part.parts[-1:], each)
            part.parts.append(each)
    doubt_its_riders(part)


def _labels_its_kit(label: Part, inner: list[Part]) -> bool:
    """What opens "Royal Engineers: 6 figs, 1 AVRE" holds both, though the figures are its own."""
    opens = label.link is None and any(each.link is Sense.COLON for each in inner[:1])
    listed = any(e.is_figures for e in inner) and all(e.is_figures or e.kit for e in inner)
    return opens and listed and label.is_vague and not label.kit


def _doubt_its_owner(before: list[Part], weapon: Part) -> None:
    """The end of "3 Coys (8 figs), PIAT" may be said of each."""
    bare = weapon.kit and weapon.kit.is_hand_held and not (weapon.is_sized or weapon.size)
    several = any(each.copies > 1 and each.is_small and each.figures for each in before)
    if bare and several and weapon.link is Sense.COMMA and not weapon.after_pause:
        weapon.doubts.append("it is taken as one team: write “each” if they all have one")


def _says_each(body: Part, inner: list[Part]) -> bool:
    """Whether all that is in it ends in "each", with no strength that could be each part's."""
    lone = len(inner) == 1 and inner[0].figures is None and body.is_small
    return lone and has(inner[0].tokens[-1:], Sense.EACH)


def _is_armoured_infantry(body: Part, inner: list[Part]) -> bool:
    """As in "Armoured Company: 8 figures"."""
    counted = any(has(each.tokens, Sense.FIGURES) for each in (body, *inner) if each.figures)
    return counted and bool(body.named("armou?red (?:company|coy)"))


def _one_for_each(part: Part, beside: list[Part]) -> None:
    """ "4 half-tracks, each with a section" have four sections."""
    if part.copies > 1:
        for other in (other for other in beside if part.each or (other.each and not other.count)):
            other.count = other.copies * part.copies


def _is_a_battalion(part: Part) -> bool:
    """As "1st Suffolks" is, with companies in it."""
    plain = part.is_designated and part.size is None and not (part.kit or part.role)
    numbered = part.name[:1].isdigit() and not (part.is_sized or part.size is not None or part.role)
    titled = part.name.isupper() or (part.is_designated and part.strange.istitle())
    several = part.parts[1:] or (part.parts and titled and part.parts[0].count)
    listed = several and part.parts[0].link in (Sense.COLON, Sense.DASH, Sense.OPEN)
    if numbered and listed and (part.kit is None or part.is_vague):
        return True  # "3 CLY: HQ, 6 Crusaders"
    if part.is_heading and not (part.size or part.only_units) and part.parts[1:]:
        plain = plain or bool(part.parts[0].named("^(?:bn|btn|battalion) hq$"))
    return plain and any(each.size is Size.COMPANY for each in part.parts)


def _has_companies(body: Part, inner: list[Part]) -> bool:
    """As "36th Infantry: CO + 3, 3 x 8 figs" has."""
    led = not (body.size or body.is_sized or body.only_units) and any(e.role for e in inner[:1])
    return led and any(each.is_figures and each.copies > 1 for each in inner)


def _lists_men(parts: list[Part]) -> bool:
    """As "5 rifles, 1 LMG" does."""
    return any(each.kit and each.kit.kind == "small-arm" and each.bare_count for each in parts[:1])
