"""What the Now bar says besides its actions."""

from collections.abc import Iterator

from fusilier.games.rapid_fire.actions import aircraft, artillery, reserve, targets
from fusilier.games.rapid_fire.model.state import Battle
from fusilier.games.rapid_fire.model.units import Unit
from fusilier.games.rapid_fire.procedures.markers import bodies
from fusilier.games.rapid_fire.procedures.morale import failure
from fusilier.games.rapid_fire.procedures.summary import summary
from fusilier.games.rapid_fire.procedures.wording import does
from fusilier.games.rapid_fire.rules import MOST_GROUPS
from fusilier.words import listed, plural


def last_turn(battle: Battle) -> tuple[str, ...]:
    """The joker's summary, worked out from whatever this copy of the battle holds."""
    state = battle.state
    if state.aircraft or state.idle is None:
        return () if state.aircraft else state.summary
    return tuple(summary(battle, battle.units, everyone=not battle.veiled))


def of_card(battle: Battle, side: int, waiting: list[Unit]) -> tuple[str, ...]:
    """What each player has left to activate, and who has a reason to go first."""
    players: dict[str, list[str]] = {u.command: [] for u in battle.units_of(side) if u.command}
    for unit in waiting:
        if unit.command:
            players[unit.command].append(battle.label(unit))
    nobody = "none in view" if side in battle.veiled else "nobody left"
    left = [f"{player}: {listed(units) or nobody}." for player, units in players.items()]
    reasons = [does(battle.label(unit), "has a call to fire.") for unit in waiting if unit.call]
    reasons += [f"{battle.label(unit)} may arrive." for unit in waiting if not unit.present]
    return tuple(filter(None, (" ".join(left), " ".join(reasons))))


def progress(battle: Battle) -> str:
    """The title while a unit is active. It need do nothing more before the next card."""
    unit, done = battle.active, battle.activation
    ending = "draw" if battle.state.deck else "go on"
    if unit.reserve or done.worked:
        doing = "is on reserve" if unit.reserve else "has spent this activation on its task"
        return f"{does(battle.label(unit), doing)} · now {ending}"
    if unit.off_table:
        doing = "has fired" if done.fired else "is off the table"
    elif done.fired:
        doing = "has moved and fired" if done.moved else "has fired and may still move"
    elif not (any(targets.enemies(battle)) or artillery.answering(battle)):
        doing = f"{'has moved' if done.moved else 'may move'}, with no enemy to fire at"
    else:
        doing = "has moved and may still fire" if done.moved else "may move and fire"
    return f"{does(battle.label(unit), doing)}{groups_used(battle)} · {ending} when done"


def groups_used(battle: Battle) -> str:
    groups = battle.firing.groups
    return f" · {groups} of {MOST_GROUPS} groups used" if groups else ""


def of_activation(battle: Battle) -> Iterator[str]:
    unit, done = battle.active, battle.activation
    if any(element.morale != "pass" for element in unit.elements_in_play):
        yield " ".join(
            f"{unit.names.get(body.part.id, unit.name)}: {failure(failed, battle.rules).lower()}."
            for body in bodies(unit, battle.rules)
            if (failed := next((e for e in body.in_play if e.morale != "pass"), None))
        )
    if (done.moved or done.fired) and (enemy := reserve.threats(battle)):
        yield f"{listed(map(battle.label, enemy))} may take reserve fire at it now."
    if called := artillery.answering(battle):
        yield f"A call is waiting, on {battle.label(called)}. It lapses if the battery moves."
    elif unit.off_table and not done.fired:
        yield "No call is waiting."
    elif unit.arm == "artillery" and not done.fired:
        yield "With no call, it may fire only at what its crew can see."
    if unit.task and not done.worked:
        yield f"{unit.task}: {plural(unit.task_left, 'activation')} to go."
    for plane in aircraft.overhead(battle, unit.side):
        target, reach = battle.label(battle.element(plane.target)), battle.rules.anti_aircraft_reach
        yield f"It may fire at {plane.name} if it is within {reach}″ of {target}."
