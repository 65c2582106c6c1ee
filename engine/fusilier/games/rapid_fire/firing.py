"""Firing a unit's groups, with dice or by recording the losses."""

from fusilier.games.rapid_fire.adviser import advise
from fusilier.games.rapid_fire.artillery import answering, fall_on_nothing
from fusilier.games.rapid_fire.casualties import ask_losses, outcome, suffer
from fusilier.games.rapid_fire.fire_odds import VOLLEY
from fusilier.games.rapid_fire.firers import firers, target_for, volley_from
from fusilier.games.rapid_fire.observation import sight
from fusilier.games.rapid_fire.rules import MOST_GROUPS
from fusilier.games.rapid_fire.state import Battle, Spent
from fusilier.games.rapid_fire.units import Element, Unit
from fusilier.games.rapid_fire.volley import MOST_ASKED, Order, Volley, fire_on
from fusilier.play import Play, element_options
from fusilier.questions import Fill, Option
from fusilier.words import listed

MOST_TARGETS = 8


def enemies(battle: Battle) -> list[Element]:
    """What the firer may shoot at. From reserve, that is only the active unit."""
    shot = battle.state.interruption
    reserve = shot and shot.kind == "reserve"
    units = [battle.active] if reserve else battle.on_table(1 - battle.firer.side)
    return [element for unit in units for element in unit.standing]


def busy_objection(battle: Battle) -> str:
    """Why the unit that is firing may not."""
    if battle.state.interruption:
        return ""
    if battle.active.reserve:
        return "A unit that has gone on reserve neither moves nor fires."
    return "A task takes the whole activation." if battle.activation.worked else ""


def fire(battle: Battle, play: Play, own_sight: bool = False) -> Battle:
    called = None if own_sight else answering(battle)
    firer = _pick_firer(battle, play, whole_unit=True)
    target = _pick_called(battle, play, called) if called else _pick_target(battle, play)
    if not target:
        return fall_on_nothing(battle, play)
    volley = volley_from(battle, firer or 0, target, bool(called))
    if firer is None and (plan := advise(volley, battle.rules)):
        volley = plan.volley
    volley = _lay_out(battle, play, volley, bool(called))

    name, side = battle.label(battle.firer), battle.firer.side
    if called:
        battle = battle.put(battle.firer.but(call=None))
    for order in () if called else volley.orders:
        battle = sight(battle, play, battle.unit(volley.targets[order.target].element or 0))
    spent = tuple(
        Spent(element=f.element or 0, what="small-arms" if f.weapon is None else f.weapon, count=n)
        for index, n in volley.used().items()
        for f in [volley.firers[index]]
    )
    how = _verb(battle, bool(called))
    return deliver(battle, play, volley, f"{name} {how}", side).having_fired(
        volley.group_count, spent
    )


def deliver(battle: Battle, play: Play, volley: Volley, who: str, side: int) -> Battle:
    """Roll a volley and take its losses off the rosters."""
    for index, target in enumerate(volley.targets):
        if not (orders := volley.orders_at(index)):
            continue
        before = battle.element(target.element or 0)
        if before.armour:
            play.objection(f"Groups cause casualties to figures, and {target.name} is armoured.")
        loss = fire_on(volley, index, battle.rules, play)
        after = suffer(before, loss, volley.shells(index))
        groups = listed(
            f"{volley.firers[order.firer].name} {'+'.join(map(str, order.groups))}"
            + " (stand-in)" * ("stand-in" in volley.firers[order.firer].note)
            for order in orders
        )
        result = outcome(battle, before, after)
        play.say(f"{who} ({groups}; {target.cover}, {target.range}): {result}.", side)
        play.luck(side, "casualties", volley.mean(battle.rules, index), loss.casualties)
        last = {"cover": target.cover, "range": target.range}
        battle = battle.put(after.but(**last)).with_state(**last)
    return battle


def record_losses(battle: Battle, play: Play) -> Battle:
    """Fire that was settled on the table. It counts as one group, or as an anti-tank shot."""
    firer = battle.firer
    called = answering(battle)
    target = _pick_called(battle, play, called) if called else _pick_target(battle, play)
    if not target:
        return fall_on_nothing(battle, play)
    if not target.armour and battle.firing.groups >= MOST_GROUPS:
        play.objection(f"A unit fires {MOST_GROUPS} groups at most, and it has fired them.")
    if called:
        battle = battle.put(firer.but(call=None))
    else:
        battle = sight(battle, play, battle.unit(target.id))
    artillery = {each.kind == "artillery" for each in firers(battle)}
    if firer.arm == "artillery" and not any(element.weapons for element in firer.standing):
        artillery = {True, False}
    shelled = artillery == {True} or (True in artillery and play.confirm("Was it artillery fire?"))
    after, result = ask_losses(battle, play, target, shelled)
    play.say(f"{battle.label(firer)} {_verb(battle, bool(called))}: {result}.", firer.side)
    return battle.put(after).having_fired(groups=int(not target.armour))


def record_other_losses(battle: Battle, play: Play) -> Battle:
    """Losses that are nobody's fire: mines, a bad landing, close combat."""
    own = battle.state.side or 0
    units = battle.on_table(own) + battle.on_table(1 - own)
    element = play.pick_element("Who lost figures?", (e for u in units for e in u.standing))
    after, result = ask_losses(battle, play, element, shelled=False)
    play.say(f"{result}.", battle.unit(element.id).side)
    return battle.put(after)


def _verb(battle: Battle, called: bool) -> str:
    shot = battle.state.interruption
    if shot and shot.kind == "reserve":
        return "fires from reserve"
    return "fires its call" if called else "fires"


def _pick_firer(battle: Battle, play: Play, whole_unit: bool = False) -> int | None:
    """A place among the unit's firers, or None for all of them as the adviser would have it."""
    all_firers = firers(battle)
    ids = list(dict.fromkeys(firer.element for firer in all_firers))
    picked = ids[0] if len(battle.firer.elements) == 1 else None
    everyone = [Option("all", "The whole unit, as advised", "A")] * whole_unit
    if picked is None:
        options = [option for option in element_options(battle.firer) if option.value in ids]
        if (answer := play.pick_option("Who fires?", options + everyone)) == "all":
            return None
        picked = int(answer)
    choices = {
        n: "Small arms"
        if firer.weapon is None
        else battle.element(picked).weapons[firer.weapon].name
        for n, firer in enumerate(all_firers)
        if firer.element == picked
    }
    return play.pick("With what?", choices) if len(choices) > 1 else next(iter(choices))


def _pick_target(battle: Battle, play: Play) -> Element:
    return play.pick_element("Fire at whom?", enemies(battle))


def _pick_called(battle: Battle, play: Play, called: Unit) -> Element | None:
    """A call is on a place, so whoever is there when the shells land is the target, if anyone."""
    there = {element.id for element in called.standing}
    options = [option for option in element_options(called) if option.value in there]
    options += [Option("other", "Another target", "T"), Option("empty", "Nobody is there", "N")]
    match play.pick_option(f"The call was on {battle.label(called)}. Who is there?", options):
        case int(id):
            return battle.element(id)
        case "other":
            return _pick_target(battle, play)
        case _:
            return None


def _lay_out(battle: Battle, play: Play, volley: Volley, called: bool) -> Volley:
    """The fire panel, with trips to the rosters for more firers and targets."""
    while True:
        aimed = tuple(target.element or 0 for target in volley.targets)
        others = [element for element in enemies(battle) if element.id not in aimed]
        options = [Option("firer", "Add a firer", "A")] * (len(volley.orders) < MOST_ASKED)
        if others and len(aimed) < MOST_TARGETS:
            options.append(Option("target", "Add a target", "T"))
        prompt = f"{battle.label(battle.firer)} {_verb(battle, called)}"
        value, option = play.fill_or(Fill(prompt, volley, VOLLEY, None, tuple(options), aimed))
        assert isinstance(value, Volley)
        volley = value
        if option == "firer":
            index = _pick_firer(battle, play) or 0
            firer = volley.firers[index]
            rest = firer.but(ready=firer.ready - volley.used()[index])
            groups = rest.usual_groups(volley.groups_left - volley.group_count)
            order = Order(firer=index, target=volley.aim, groups=groups)
            volley = volley.but(orders=(*volley.orders, order))
        elif option == "target":
            element = play.pick_element("Add which target?", others)
            target = target_for(battle, element, "long" if called else None)
            volley = volley.but(targets=(*volley.targets, target), aim=len(volley.targets))
        else:
            return volley
