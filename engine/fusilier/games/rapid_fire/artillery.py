"""Indirect fire: an observer's call, which waits on its battery until that fires or moves."""

from fusilier.games.rapid_fire.observation import passes
from fusilier.games.rapid_fire.state import Battle, Interruption
from fusilier.games.rapid_fire.units import Unit
from fusilier.play import Play


def batteries(battle: Battle, unit: Unit) -> list[Unit]:
    """Those that this unit can call: its own if it is linked to one, else any of its side's."""
    observers = [element for element in unit.elements if element.personality == "observer"]
    if unit.arm != "observer" and unit.battery is None and not observers:
        return []
    friends = [other for other in battle.units_of(unit.side) if other.in_play and other is not unit]
    linked = [other for other in friends if other.id == unit.battery]
    return linked or [other for other in friends if other.arm == "artillery"]


def call_objection(battle: Battle) -> str:
    observers = [e for e in battle.active.elements if e.personality == "observer"]
    if observers and not any(element.has_personality for element in observers):
        return "It takes an observer to call fire, and this unit has lost its own."
    return "An observer makes one call an activation." if battle.activation.called else ""


def call_fire(battle: Battle, play: Play) -> Battle:
    observer, rules = battle.active, battle.rules
    battery, *others = batteries(battle, observer)
    if others:
        battery = play.pick_unit("Call which battery?", [battery, *others])
    if battery.acted and not rules.two_activation_artillery:
        play.objection(f"A battery fires once a turn, and {battle.label(battery)} has acted.")
    target = play.pick_unit("Call fire on which enemy?", battle.on_table(1 - observer.side))
    who, guns, place = map(battle.label, (observer, battery, target))
    through = passes(play, f"Radio to {guns}", rules.radio, rules.tag("radio"))
    battle, needing = battle.with_activation(called=True), f"{rules.radio}+{rules.tag('radio')}"
    if not through:
        play.say(f"{who} cannot raise {guns}, needing {needing}.", observer.side)
        return battle
    instead = " The earlier call lapses." if battery.call else ""
    play.say(f"{who} calls {guns} onto {place}, needing {needing}.{instead}", observer.side)
    battery = battery.but(call=target.id)
    if rules.two_activation_artillery:
        return battle.put(battery)
    at_once = Interruption(unit=battery.id, kind="call")
    return battle.put(battery.but(acted=True)).with_state(interruption=at_once)


def answering(battle: Battle) -> Unit | None:
    """The enemy at the place called, if the unit now firing has a call to answer."""
    reserve = battle.state.interruption and battle.state.interruption.kind == "reserve"
    return battle.unit(call) if (call := battle.firer.call) and not reserve else None


def fall_on_nothing(battle: Battle, play: Play) -> Battle:
    battery = battle.firer
    play.say(f"{battle.label(battery)} fires its call, and the place is empty.", battery.side)
    return battle.put(battery.but(call=None)).having_fired(groups=1)


def cancel_call(battle: Battle, play: Play) -> Battle:
    battery = play.pick_unit("Cancel whose call?", [unit for unit in battle.units if unit.call])
    play.say(f"The call to {battle.label(battery)} is cancelled.", battery.side)
    return battle.put(battery.but(call=None))
