"""Tests of whether one phrase of a line belongs to another."""

from fusilier.kit import Kit
from fusilier.rosters.typed.cutting import AMOUNTS
from fusilier.rosters.typed.equipping import LOOSE
from fusilier.rosters.typed.glossary import COMMAS, Sense
from fusilier.rosters.typed.joining.place import LABEL_ENDS
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.summaries import is_among
from fusilier.rosters.typed.tokens import Token, bracketed, has
from fusilier.vocabulary import OF_THE_CAVALRY, Size

OPENS = (Sense.COLON, Sense.OF, Sense.DASH, Sense.LEAD_IN, Sense.WITH, Sense.INCLUDING)
_COMPANIES = "^(?:companies|coys|squadrons|sqns)$"
_ITS_STANDS = "^(?:stands|bases|squads|sections|platoons|rifle groups)$"
_BELONGS = (*OPENS, Sense.OPEN, Sense.IN)


def label_end(tokens: list[Token], heads: bool = False) -> int:
    """Where a line's opening name ends, if a mark sets it off from what the line lists.

    If the line `heads` others and lists nothing, all of it is that name.
    """
    for place, (token, inside) in enumerate(zip(tokens, bracketed(tokens), strict=True)):
        if token.sense in LABEL_ENDS and not inside:
            if any(map(_is_listed, tokens[place + 1 : place + 3])) or _heads_a_run(tokens, place):
                return token.start
        elif _is_listed(token) and not (token.sense is Sense.NUMBER and _designates(tokens, place)):
            return 0
    return tokens[-1].end if heads and tokens else 0


def _is_listed(token: Token) -> bool:
    """Whether it can only be of a thing that is listed, and not of a body's name."""
    kit = token.meaning.kit if token.sense is Sense.KIT else None
    thing = (*AMOUNTS, Sense.CALIBRE, Sense.HQ, Sense.COMMANDER, Sense.OBSERVER, Sense.TAG)
    return token.sense in thing or (kit is not None and not kit.general)


def _designates(tokens: list[Token], place: int) -> bool:
    after = tokens[place + 1 : place + 2]
    return not (place and any(t.meaning.plural or t.text.endswith("men") for t in after))


def _heads_a_run(tokens: list[Token], colon: int) -> bool:
    """As the first of "1st Bn: A Coy - 6 figs, 2 x PaK 40" does."""
    if tokens[colon].sense is not Sense.COLON or any(map(_is_an_element, tokens[:colon][-1:])):
        return False
    following = tokens[colon + 1 : colon + 7]
    companies = [token for token in tokens[colon:] if token.meaning.size is Size.COMPANY]
    if companies[1:] and companies[0] in following[:2] and has(tokens[colon:], *COMMAS):
        return True  # "10th Hussars: A Sqn - 3 Stuarts, B Sqn - 2 Grants"
    runs = zip(following, following[1:], following[2:], strict=False)
    return any(
        _is_an_element(noun) and mark.sense in LABEL_ENDS and figures.sense is Sense.FIGURES
        for noun, mark, figures in runs
    )


def _is_an_element(noun: Token) -> bool:
    return Size.ANY < (noun.meaning.size or 0) <= Size.COMPANY or noun.sense is Sense.MEN


def true_link(last: Part, part: Part, opens: bool) -> Sense | None:
    """A tab may stand for a comma, and ", each" for a colon. Only what `opens` can be a label."""
    if part.link is Sense.DASH and last.is_figures and last.link is Sense.PLUS and part.kit:
        return Sense.COMMA
    if part.link is Sense.WITH and part.is_armour and last.named("cavalry (?:squadron|sqn)$"):
        return _mechanised(last, part)
    tanks = last.is_armour and (part.is_armour or part.is_hq)
    if part.link is Sense.COMMA and tanks and is_among(part):
        return Sense.INCLUDING  # "3 Shermans, one of which is a Firefly"
    named = last.name and last.figures is not None and part.name and part.figures is not None
    bodies = last.is_hq and last.figures is not None and part.is_small and not part.role
    if part.link is Sense.DASH and (named or bodies):
        return Sense.COMMA  # "HQ 5 | A Coy 9"
    if last.role and not last.is_sized and part.link is Sense.STOP and part.is_figures:
        return Sense.COLON  # "Observer. 1 fig"
    if last.is_hq and not last.is_sized and part.link is Sense.COMMA and part.role == "commander":
        return Sense.COLON  # "HQ, CO + 3 figs"
    label = opens and (last.is_body or last.is_branch) and not last.is_sized
    label = label and not (last.is_hq and (last.is_vehicle or last.is_counted))  # "HQ Sherman"
    label = label and not last.named("team$")
    akin = last.size and last.kit and part.kit and _may_be_its_own(part.kit, last.kit)
    if label and part.is_sized and (part.link is Sense.STOP or (part.link is Sense.COMMA and akin)):
        return Sense.COLON  # "MG Company. 2 MMG and 6 men."
    its_sort = akin and last.is_designated and last.kit and last.kit.general and not part.size
    if label and its_sort and part.link in (Sense.COMMA, Sense.STOP):
        return Sense.COLON  # "8th Field Battery, 25pdr with 4 crew"
    unit = (last.size or 0) >= Size.BATTALION or (last.is_designated and not last.size)
    bare = not (last.is_sized or last.role or (last.kit and not last.size))
    begins = part.role in ("hq", "commander") or (part.link is Sense.STOP and part.is_small)
    led = unit and bare and begins
    support = last.size and last.named("weapons|support") and part.kit and part.kit.is_weapon
    if part.link in (Sense.COMMA, Sense.STOP) and opens and (led or (label and support)):
        return Sense.COLON  # "1st Suffolks, HQ and three companies"
    if part.link is Sense.COMMA and (_is_made_of(last, part) or _is_based_so(last, part)):
        return Sense.COLON
    several = last.copies > 1 and last.is_body and last.figures is None
    of_each = has(part.tokens[:1], Sense.EACH) or (part.each and part.is_armour and not last.kit)
    if several and part.link is Sense.COMMA and of_each:
        return Sense.COLON
    return part.link


def _mechanised(squadron: Part, vehicle: Part) -> Sense:
    """Cavalry "with" several vehicles has likely given up its horses."""
    if squadron.is_sized:
        return Sense.WITH
    if not (vehicle.runs_on or vehicle.copies > 1):
        squadron.doubts.append(f"it is given riders, though it may be only “{vehicle.text}”")
        return Sense.WITH
    squadron.doubts.append("it is taken as its vehicles alone: give its figures if it has any")
    return Sense.COLON


def _may_be_its_own(kit: Kit, sort: Kit) -> bool:
    """A 25-pounder battery has no 6-pounders, though a Sherman troop may have a Stuart."""
    alike = kit.general or sort.general or kit.model == sort.model or kit.is_vehicle
    return kit.family == sort.family and alike


def _is_made_of(body: Part, part: Part) -> bool:
    """As "22nd AFA Bn, 3 M7" and "368 Bty RA, 2 x 18pdr" are."""
    mounted = body.size and body.named(f"bty|battery|sqn|squadron|A?FA|RH?A|TD|{OF_THE_CAVALRY}")
    bare = mounted and not (body.is_sized or body.parts or body.kit or body.on_foot)
    return bool(bare) and part.is_heavy and part.count is not None and not part.size


def _is_based_so(body: Part, part: Part) -> bool:
    """As "A Coy, 4 stands" and "Motorised infantry, 2 squads" are."""
    bare = part.count is not None and part.named(_ITS_STANDS)
    afoot = body.is_small or (body.on_foot and not (body.size or body.people))
    return bool(bare) and afoot and not (body.is_sized or body.role or body.size is Size.SECTION)


def belongs_to(last: Part, part: Part) -> bool:
    """The platoons of "HQ + trucks with 3 platoons" are not the trucks'."""
    if last.like is not None and last.is_body and part.link in (Sense.PLUS, Sense.AND):
        return not part.is_body or part.is_smaller_than(last)  # "2nd Bn as above plus a 6pdr"
    served = last.kit is not None and last.kit.needs_a_crew and last.link is Sense.WITH
    if (
        served
        and last.each
        and part.crew
        and part.is_figures
        and part.link in (Sense.AND, Sense.PLUS)
    ):
        return True  # "2 carriers, each with a mortar and 3 crew"
    transport = last.kit is not None and last.kit.carries and last.link in (Sense.PLUS, Sense.IN)
    large = (last.size or 0) >= Size.BATTALION and last.link is None and last.figures is None
    follows = large and part.link is Sense.COMMA and part.is_small and part.count
    if follows and (part.figures or (part.named(_COMPANIES) and not last.count)):
        return True  # "Infantry battalion, 3 coys of 9 figs"
    return part.link in _BELONGS and not (transport and part.is_body and part.count)


def counts_it_again(head: Part, part: Part) -> bool:
    """As the end of "Rifle squad - 8 men x 3 squads" does."""
    words = [token for token in part.tokens if token.sense not in AMOUNTS]
    same = head.size is not None and head.size is part.size and len(words) == 1
    named = same and not head.role and words[0].meaning.spelling.lower() in head.name.lower()
    return named and head.count is None and part.count is not None and part.figures is None


def is_only_a_count(part: Part) -> bool:
    counts = part.count is not None or part.number is not None
    return counts and not (part.name or part.parts) and part.figures is None


def _is_complete(body: Part) -> bool:
    """Whether it is one of a run, or is several, and has been given its strength."""
    sized = body.figures is not None or any(e.is_figures and not e.crew for e in body.parts[:1])
    listed = body.link is not None or body.copies > 1
    of_each = body.each or any(each.each for each in body.parts[:1])
    return sized and listed and (body.is_small or body.people) and not (body.kit or of_each)


def _is_the_next(body: Part, part: Part) -> bool:
    """As the tanks of "3 Coys: 8 figs, 2 Tigers" are, and the men of "HQ - 6 figs, Pioneers"."""
    if part.kit:
        several = body.copies > 1 and (part.copies > 1 or body.link is not None)
        heavy = part.is_heavy or (several and part.kit.needs_a_crew)
        return heavy and not (part.each or (body.role and part.is_armour))
    men = part.on_foot and part.plural and part.count is None
    return (part.is_body or part.role == "observer" or men) and not part.each


def falls_outside(holder: Part, part: Part) -> bool:
    """Whether a part is too large to be within another: "A Coy: 8 figs, B Coy: 7 figs"."""
    opener = holder.parts[0].link if holder.parts else None
    ended = holder.parts and has(holder.parts[-1].tokens[-1:], Sense.EACH)
    if holder.copies > 1 and ended and part.is_body:
        return True  # "2 squadrons of 3 Shermans each and a recce troop"
    if opener is Sense.OF and holder.parts[0].people and part.is_armour and part.link in LOOSE:
        return True  # "a company of 9 riflemen and three tanks"
    served = part.kit is not None and part.kit.needs_a_crew and not part.each
    if holder.copies > 1 and ended and holder.parts[-1].is_figures and served:
        return part.link in (*LOOSE, Sense.PLUS)  # "3 Coys: 8 figs each, HMG"
    sized = holder.copies > 1 and any(each.is_figures for each in holder.parts[:1])
    if sized and holder.link and has(part.tokens[:1], Sense.BRANCH) and not part.each:
        return True  # "…, 3 Coys, each 8 figs, Support: MMG"
    if part.link is Sense.COMMA and _is_complete(holder) and _is_the_next(holder, part):
        return True
    if holder.copies > 1 and part.link is Sense.STOP and holder.parts and not part.is_figures:
        carried = part.kit is not None and (part.kit.is_hand_held or part.kit.carries)
        return not (part.each or carried)  # "4 companies of 8. One mortar."
    if holder.copies > 1 and part.link is Sense.COMMA:
        if opener is Sense.OF and not holder.each:
            return not (part.is_figures or part.each)  # "2 troops of 3 Shermans, a Stuart"
        served = part.kit is not None and not part.kit.is_hand_held
        of_each = holder.each or any(each.each for each in holder.parts[:1])
        listed = holder.link in (Sense.COMMA, Sense.PLUS, Sense.AND)
        if opener is Sense.COLON and listed and served and not of_each:
            return True  # "Bn HQ, 4 companies @ 3 stands, 1 mortar"
        if opener is Sense.WITH and (part.count or served) and not of_each:
            return True  # "3 squads with SMGs, 3 half-tracks"
    if holder.copies > 1 and holder.parts and part.role == "commander" and not holder.kit:
        return part.tokens[0].text == "a"  # "2 companies of 8 figs each, a CO"
    if part.is_hq and holder.is_small and holder.parts and part.link in (Sense.COMMA, Sense.AND):
        return not any(each.is_hq for each in holder.parts)
    if not part.is_known:
        return part.count is None and holder.size is None  # the next label
    if holder.size:
        return not part.is_smaller_than(holder)
    return holder.role is not None and (part.size or 0) >= Size.PLATOON
