"""Gives figures their weapons and their transport."""

from fusilier.kit import SMALLEST_GUN, Kit
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.parts import Part
from fusilier.rosters.typed.tokens import has
from fusilier.vocabulary import Draft, Size

LOOSE = (Sense.COMMA, Sense.AND, Sense.STOP)  # these may join two things that are not one
_GUNNERS = "gunners|crews?|batter(?:y|ies)|bty|troop|heavy|schwere"
_WITH = (Sense.IN, Sense.WITH)


def equip(host: Part, part: Part, within: bool) -> bool:
    """Give a host a weapon or a vehicle. Returns whether the part was that."""
    if (
        host.only_units
        or not part.kit
        or part.parts
        or part.is_body
        or part.is_heading
        or part.order
    ):
        return False
    if host.parts and not (within and (host.figures is not None or part.link in _WITH)):
        return False
    if within and part.link is None and not (host.is_small and host.figures is not None):
        return False
    if part.kit.is_vehicle:
        return _mount(host, part, within)
    if _is_its_own_with_its_crew(host, part):
        host.assume(f"its {part.figures} crew are not counted")
        host.uncounted, part.figures, part.crew = part.figures or 0, None, False
    if not part.kit.is_weapon or part.figures is not None:
        return False
    named = host.size and host.figures is not None and part.link in (Sense.COLON, Sense.DASH)
    if named and host.kit and host.kit.general and host.kit.is_towed and part.copies == 1:
        host.kit = _as_used(part.kit, host.kit)  # "AT Battery: 1 x 76mm gun, 4 figs"
        hand_over(host, part)
        return True
    if host.kit and host.kit.carries and part.kit.is_towed and not part.kit.general:
        return False
    if _refines(host, part):
        return True
    if part.is_vehicle or not _may_have(host, part, within):
        return False
    if not part.kit.is_hand_held and not host.is_vehicle and not host.kit:
        host.assume("its own figures serve its weapons")
    if part.kit.kind == "small-arm" and part.count and part.link in (*LOOSE, Sense.PLUS):
        host.doubts.append(f"“{part.text}” is taken as weapons, and adds no figures")
    if part.link is Sense.WITH and host.count is None and part.ends_in_a_count:
        host.doubts.append(f"the count of “{part.text}” is taken to be that weapon's alone")
    if part.link is Sense.OPEN and part.named("^MGs?$") and _may_have_no_gun(host):
        host.kit = host.kit and host.kit.but(calibre=0)  # "armoured car (MG)"
    host.arms.append(part)
    hand_over(host, part)
    return True


def _is_its_own_with_its_crew(vehicle: Part, weapon: Part) -> bool:
    """As in "Marder with 75mm gun (3 crew)" and "SdKfz 251/2 with 81mm mortar (3 crew)"."""
    if vehicle.size or weapon.link is not Sense.WITH or weapon.count is not None:
        return False
    if not (vehicle.kit and weapon.kit and weapon.crew):
        return False
    mounted = vehicle.kit.mounts.lower() == weapon.kit.kind
    gun = vehicle.is_armour and weapon.is_any_gun and weapon.has_calibre
    return mounted or gun


def _may_have_no_gun(host: Part) -> bool:
    light = host.kit is not None and host.kit.name in ("Armoured car", "Light tank")
    return light and not (host.has_calibre or host.fields)


def _as_used(weapon: Kit, sort: Kit) -> Kit:
    return sort.but(calibre=weapon.calibre) if weapon.general else weapon


def hand_over(host: Part, part: Part) -> None:
    host.take_notes(part)
    host.arms += part.arms
    if isinstance(part.transport, Part) and host.transport:
        part.transport.link = Sense.PLUS
        host.parts.append(part.transport)  # only one can be the vehicle that it rides in
    elif part.transport:
        part.transport.count = part.vehicles  # shared out anew
        _carry(host, part.transport, part.aboard)
    part.transport = None
    if not part.kit:
        host.rounds = host.rounds or part.rounds
    part.fields, part.unread, part.assumed, part.doubts, part.arms = {}, [], [], [], []


def _refines(host: Part, part: Part) -> bool:
    """ "Mortar (81mm)" and "Sherman, 76mm" each name one thing."""
    if not (host.kit and part.kit) or host.arms:
        return False
    if host.plural and not (part.plural or host.is_sized) and part.link is Sense.COLON:
        return False  # "Guns: a 45mm and a 76mm"
    calibre = all(token.sense is not Sense.KIT for token in part.tokens)
    if host.size is not None and part.count is not None:
        return False
    same = host.size and host.kit.general and host.kit.family == part.kit.family
    fits = same or (calibre and (host.is_vehicle or _may_be_its_calibre(part, host)))
    its_own = host.is_armour and part.kit.calibre == host.kit.calibre and part.named(r"^\d+ ?pdr$")
    fits = fits or bool(
        its_own and part.link is Sense.COMMA and host.copies == 1
    )  # "Firefly, 17pdr"
    if part.count is not None or (part.link in (*LOOSE, Sense.PLUS) and not fits):
        return False
    if calibre and host.is_vehicle and _is_a_second_weapon(host.kit, part):
        host.arms.append(part)
        hand_over(host, part)
        return True
    if calibre or (host.is_vehicle and part.kit.is_towed and not host.kit.carries):
        if _sets_the_calibre(part, host):
            host.kit, host.has_calibre = host.kit.but(calibre=part.kit.calibre), True
    elif host.kit.general and host.kit.is_weapon and _is_of_its_sort(part, host):
        host.kit = part.kit
    else:
        return False
    if host.size is None:
        host.name = f"{host.name} {part.name}"
    host.rounds = host.rounds or part.rounds
    hand_over(host, part)
    return True


def _may_be_its_calibre(calibre: Part, weapon: Part) -> bool:
    """As in "mortar, 81mm". Those of "MMG, 82mm" and "PaK 40, 81mm" are another weapon's."""
    assert calibre.kit and weapon.kit
    if weapon.has_calibre or not weapon.kit.general:
        return abs(calibre.kit.calibre - weapon.kit.calibre) < 2
    return (calibre.kit.calibre < SMALLEST_GUN) == weapon.kit.kind.endswith("machine-gun")


def _is_of_its_sort(weapon: Part, host: Part) -> bool:
    """A hand-held one is carried beside a gun, unless it is as in "MG team (LMG)"."""
    assert weapon.kit and host.kit
    pierce = "anti-tank" in host.kit.kind and "anti-tank" in weapon.kit.kind
    alike = host.kit.family == weapon.kit.family or (pierce and not host.named("guns?"))
    akin = weapon.link is Sense.OPEN and alike
    return akin or not weapon.kit.is_hand_held


def _sets_the_calibre(gun: Part, host: Part) -> bool:
    """Neither "with AA gun" does, nor the smaller of "Grant (75mm + 37mm)"."""
    assert gun.kit and host.kit
    smaller = host.is_vehicle and host.has_calibre and gun.kit.calibre < host.kit.calibre
    return (gun.has_calibre or not gun.kit.general) and not smaller


def _is_a_second_weapon(vehicle: Kit, part: Part) -> bool:
    """As in "Sherman with .50 cal" and "Truck (20mm)"."""
    assert part.kit
    carried = vehicle.carries and (vehicle.kind == "soft-vehicle" or part.kit.kind == "mortar")
    return (carried and part.link is not Sense.PLUS) or part.kit.calibre < SMALLEST_GUN


def _may_have(host: Part, weapon: Part, within: bool) -> bool:
    assert weapon.kit
    loose = weapon.link in LOOSE and not within
    if weapon.kit.kind in ("small-arm", "equipment"):
        return host.is_known
    if weapon.link in LOOSE and weapon.kit.needs_a_crew and _is_not_for(host, weapon):
        return False
    armed = weapon.copies + sum(
        each.copies for each in host.arms if each.kit and not each.kit.one_shot
    )
    if host.adds_figures and armed > (host.figures or armed) and not weapon.kit.one_shot:
        return False  # they are more than it has men for
    labels = host.people and host.figures is None and weapon.link in (Sense.COLON, Sense.DASH)
    if weapon.kit.is_towed and (labels or host.role == "observer"):  # "Gunners: 2 x 25pdr"
        return False
    served = loose and weapon.count and not weapon.kit.is_hand_held
    if weapon.kit.needs_a_crew and not within and host.people and host.named("(?:sniper|medic)s?"):
        return False
    alone = host.is_leader or host.role == "observer" or (host.people and not host.plural)
    if loose and alone and host.figures is None and not weapon.kit.is_hand_held:
        return False  # "a CO and a mortar"
    if served and (host.role == "observer" or (host.kit and host.people)):
        return False  # "9 rifle, 3 HMG"
    if host.is_vehicle and (host.size or 0) >= Size.BATTALION and weapon.count:
        return False
    if host.is_armour and weapon.link is Sense.PLUS and weapon.copies > 1 and host.copies > 1:
        return not weapon.kit.needs_a_crew or weapon.each  # "3 Shermans + 2 mortars"
    if host.is_vehicle:
        return not loose and (weapon.link is not Sense.PLUS or not weapon.kit.is_towed)
    if weapon.each and host.copies > 1 and not host.kit:
        gunners = host.named(_GUNNERS) or (weapon.copies > 1 and not host.on_foot)
        return not (weapon.kit.is_towed and gunners and host.figures is None)
    if host.copies > 1 and not (within or host.each):
        if (host.link is Sense.OF or host.link is weapon.link is Sense.PLUS) and not host.figures:
            return False  # "a platoon of 3 sections + PIAT"
        if weapon.link is Sense.PLUS and not weapon.kit.is_hand_held:
            return False  # "3 companies of 8 + MMG"
    of_each = (host.each or host.arms) and weapon.kit.is_hand_held and not weapon.after_pause
    each = host.arms and (host.each or any(isinstance(e, Part) and e.each for e in host.arms))
    goes_on = each and weapon.link is Sense.AND and not weapon.count
    if goes_on and not (weapon.kit.is_towed or host.kit):
        return True  # "3 companies, each with a bazooka and an MMG"
    if loose and host.copies > 1 and not of_each:
        return False
    if host.kit and not host.people:
        own = within and host.figures is not None and host.size is not None
        return own or (weapon.kit.is_hand_held and not loose and (host.size or 0) <= Size.SECTION)
    if host.figures is not None or host.people:
        first = host.link is None or not host.is_body
        goes_with = host.arms and weapon.link is Sense.AND  # "30 figs with an MMG and a mortar"
        small = (host.size or 0) <= Size.COMPANY or (within and bool(goes_with))
        return (small or (host.figures is not None and weapon.kit.is_hand_held)) and (
            weapon.kit.is_hand_held or not loose or first
        )
    if (
        not (host.on_foot or host.is_small or host.is_hq)
        or loose
        or (host.size or 0) > Size.COMPANY
    ):
        return False
    return weapon.kit.is_hand_held or (
        host.on_foot and weapon.link is Sense.WITH and weapon.copies == 1
    )


def _is_not_for(men: Part, weapon: Part) -> bool:
    """Whether it only follows them, as the guns of "HQ 6 figs, 2 x 6pdr" do."""
    assert weapon.kit
    recce = men.named("rec(?:ce|on\\w*)")
    supports = has(men.tokens, Sense.BRANCH) and not recce
    if men.kit or men.figures is None or supports or men.named(_GUNNERS):
        return False
    if men.role == "observer" or (weapon.after_pause and men.is_known):
        return True
    heavy = weapon.kit.is_towed or (weapon.kit.kind == "mortar" and weapon.copies > 1)
    return heavy and bool(men.role or men.on_foot or men.is_lettered or recce)


def _has_its_weapon(vehicle: Part, body: Part) -> bool:
    """As an armed cart has that of the "MG Squadron" whose line it opens."""
    sort, opens = body.kit, vehicle.link in (Sense.COLON, Sense.DASH)
    if not (opens and vehicle.kit and body.size and sort and sort.general):
        return False
    built_in = vehicle.kit.mounts.lower().replace(" ", "-")
    fitted = any(each.kit and each.kit.family == sort.family for each in vehicle.arms)
    return fitted or bool(built_in and sort.kind.endswith(built_in))


def _mount(host: Part, vehicle: Part, within: bool) -> bool:
    assert vehicle.kit
    aboard = vehicle.link is Sense.IN
    if host.is_vehicle or host.transport or not host.is_known:
        return False
    if _has_its_weapon(vehicle, host):
        if host.figures is None:
            return False
        host.kit, host.on_foot = None, True  # "Mortar Platoon: M21, 3 crew" has one mortar
    if vehicle.kit.mounts and vehicle.link is Sense.COLON and host.figures is None:
        return False  # "Support: M21"
    commands = (host.role or host.is_leader) and not (host.figures or host.size)
    if aboard and commands and not vehicle.kit.carries:
        host.kit, host.count, host.people, host.on_foot = vehicle.kit, vehicle.count, False, False
        host.name = f"{host.name} {vehicle.name}"  # "CO in a Sherman"
        hand_over(host, vehicle)
        return True
    if not aboard:
        manned = host.figures is not None or host.on_foot or host.kit or host.role
        matched = vehicle.copies == host.copies or (
            (host.each or vehicle.each) and vehicle.copies == 1
        )
        seats = host.is_small and not host.role and 2 * vehicle.copies <= (host.figures or 0)
        matched = matched or (seats and host.copies == 1)  # "A Coy: 8 figs, 2 half-tracks"
        towed = host.kit is not None and host.kit.is_towed
        plainly = matched and (host.figures is not None or towed or host.role)
        if not (vehicle.kit.carries and manned) or (vehicle.link in LOOSE and not plainly):
            return False
        uneven = min(vehicle.copies, host.copies) > 1 and vehicle.copies % host.copies
        if uneven and not (host.each or vehicle.each):
            return False  # "6 Infantry + 3 trucks"
        if vehicle.role or (not within and host.kit and host.kit.is_hand_held):
            return False
    if vehicle.figures is not None:
        if host.figures is not None:
            return False
        host.figures, host.crew, vehicle.figures = vehicle.figures, vehicle.crew, None
        host.each = host.each or vehicle.each
    if host.kit and host.count is None and vehicle.ends_in_a_count and vehicle.copies > 1:
        host.doubts.append(f"the count of “{vehicle.text}” is taken to be that vehicle's alone")
    host.take_notes(vehicle)
    vehicle.fields, vehicle.unread, vehicle.assumed, vehicle.doubts = {}, [], [], []
    host.rounds = host.rounds or vehicle.rounds
    _carry(host, vehicle, aboard)
    return True


def _carry(host: Part, vehicle: Draft, aboard: bool) -> None:
    """Three companies "in 3 trucks" have one each."""
    host.transport, host.aboard, host.vehicles = vehicle, aboard, vehicle.count
    vehicle.arms = [each for each in vehicle.arms if not _is_its_load(each, host)]
    ending = [token.sense for token in vehicle.tokens[-2:]] if isinstance(vehicle, Part) else []
    if ending == [Sense.KIT, Sense.EACH]:
        return  # "6 men and 2 trucks each"
    if host.copies > 1 and vehicle.copies > 1:
        if vehicle.copies % host.copies == 0 and (vehicle.copies == host.copies or not host.each):
            if host.size and host.each and isinstance(vehicle, Part) and vehicle.link is Sense.AND:
                host.doubts.append(f"“{vehicle.text}” are taken as one for each")
            vehicle.count = vehicle.copies // host.copies
        elif not host.each:
            host.doubts.append(f"each of the {host.copies} is given {vehicle.copies}")
    elif host.copies > 1 and vehicle.count == 1 and not host.each:
        host.assume(f"each of the {host.copies} has a {vehicle.name}")


def _is_its_load(weapon: Draft, rider: Part) -> bool:
    """The "mortar carrier" of a mortar has no other. One "with" a weapon has that as well."""
    loads = {each.kit.family for each in (rider, *rider.arms) if each.kit}
    return not isinstance(weapon, Part) and weapon.kit is not None and weapon.kit.family in loads
