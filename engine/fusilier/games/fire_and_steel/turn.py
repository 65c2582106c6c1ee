"""What the umpire can do now, and what the next turn brings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import product

from fusilier.battle import SIDES
from fusilier.charts import Preview
from fusilier.errors import Refused
from fusilier.games.fire_and_steel import artillery, fire, losses, morale, movement
from fusilier.games.fire_and_steel.anti_personnel import BURST, Burst
from fusilier.games.fire_and_steel.model import Piece, Platoon, SteelBattle
from fusilier.games.fire_and_steel.rules import SteelRules
from fusilier.model import LONGEST_NAME
from fusilier.play import SPACE, Action, Now, Play
from fusilier.questions import Fill
from fusilier.words import listed

Run = Callable[[SteelBattle, Play], SteelBattle]

_COUNTDOWNS = {
    "reloading": "is loaded.",
    "pinned": "is no longer pinned.",
    "crossing": "is clear of the obstacle.",
}
_REMINDER = "Umpire: a query costs a turn, and a driver sees only ahead."


def now(battle: SteelBattle) -> Now[SteelBattle]:
    state, pieces = battle.state, battle.pieces()
    offers: tuple[tuple[str, str, str, Run, object], ...] = (
        ("bale-out", "O", "Bale out", losses.bale_out, state.clang),
        ("no-more-hits", "N", "No more hits", artillery.no_more_hits, state.shells_owed),
        ("fire", "F", "Fire", fire.fire, all(battle.pieces(side) for side in SIDES)),
        ("move", "M", "Move", movement.move, pieces),
        ("reload", "R", "Reload", fire.reload, any(p.empty for p in pieces)),
        ("remount", "G", "Get back in", losses.remount, any(p.crew_of for p in pieces)),
        ("smoke", "S", "Smoke", fire.smoke, any(p.is_tank for p in pieces)),
        ("burst", "B", "Burst", fire.burst, not all(p.is_tank for p in pieces)),
        ("morale", "P", "Morale", morale.take_test, any(u.followers for u in battle.units)),
        ("artillery", "A", "Artillery", artillery.artillery, True),
        ("losses", "L", "Loss", losses.record, pieces),
    )
    actions = {
        name: Action(name, key, label, _mended(run)) for name, key, label, run, on in offers if on
    }
    unsaid = "Shells have fallen: name any troops that they caught, then choose No more hits."
    next_turn = Action("next-turn", SPACE, "Next turn", _next_turn, unsaid * state.shells_owed)
    if state.shells_owed:
        # The Now bar can wait at the first question only if there is a choice of units.
        exposed = {battle.unit(piece.id).id for piece in pieces if not piece.is_tank}
        owed = actions.pop("burst") if len(exposed) > 1 else None
        title = "Shells have fallen: did a burst catch anyone?"
        note = "Umpire: troops in the open within 5″ of a shell take a near miss."
        return Now(title, (*actions.values(), next_turn), owed, (note,), _fall_of_shot(battle))
    owed = actions.pop("fire", None)
    title, note = f"Turn {battle.turn}: fire, or give an order", _REMINDER
    if state.clang:
        title = f"{battle.label(battle.element(state.clang))} was hit: does the crew stay aboard?"
        note = "Umpire: your call, with no roll. If they stay, just carry on."
    elif state.near_miss:
        note = "Umpire: use Burst for troops in the open within 5″ of an HE shell."
    return Now(title, (*actions.values(), next_turn), owed, (note,), _likely_shot(battle))


def _fall_of_shot(battle: SteelBattle) -> Fill:
    """The odds of a burst, over a plan large enough to place the shells from."""
    charts = tuple(filter(None, [artillery.fall_of_shot(battle.state.missions)]))

    def preview(burst: Burst, rules: SteelRules) -> Preview:
        odds = BURST.preview(burst, rules)
        return replace(odds, charts=charts or odds.charts)

    return Fill("Fall of shot", Burst(), replace(BURST, preview=preview))


def _mended(run: Run) -> Run:
    return lambda battle, play: mend(run(battle, play))


def _likely_shot(battle: SteelBattle) -> Fill | None:
    """The last shot again, or else the first that the rosters allow."""
    last = [tuple(map(battle.element, shot)) for shot in [battle.state.last_shot] if shot]
    guns = [piece for piece in battle.pieces(0) if fire.has_gun(piece)][:1]
    tanks = [piece for piece in battle.pieces(1) if piece.is_tank][:1]
    for firer, target in (*last, *product(guns, tanks)):
        with suppress(Refused):
            return fire.shot_form(battle, firer, target)
    return None


def _next_turn(battle: SteelBattle, play: Play) -> SteelBattle:
    battle = battle.but(turn=battle.turn + 1).with_state(clang=None, near_miss=False)
    if battle.turn_limit and battle.turn == battle.turn_limit + 1:
        play.say("Time is up.", public="Time is up.")
    else:
        play.say(f"Turn {battle.turn}.", public=f"Turn {battle.turn}.")
    for piece in battle.pieces():
        for countdown, news in _COUNTDOWNS.items():
            if getattr(piece, countdown) == 1 and not battle.crew_of(piece):
                sentence, side = f"{battle.label(piece)} {news}", battle.side_of(piece)
                known = countdown == "crossing" or battle.has_players(side)
                play.say(sentence, side, public=sentence * known)
    battle = battle.but(units=[_a_turn_on(battle, unit) for unit in battle.units])
    for tank in battle.pieces():
        if tank.stuck and not battle.crew_of(tank):
            battle = movement.try_to_get_free(battle, play, tank)
    if empty := [piece for piece in battle.pieces() if piece.empty]:
        play.say(f"No reload card yet from {listed(battle.labels(empty))}.")
    return artillery.next_turn(_thin_smoke(battle, play), play)


def _a_turn_on(battle: SteelBattle, unit: Platoon) -> Platoon:
    def older(piece: Piece) -> Piece:
        running = ("under_small_arms", *(() if battle.crew_of(piece) else _COUNTDOWNS))
        changes = {name: left - 1 for name in running if (left := getattr(piece, name))}
        changes |= {name: False for name in ("fired", "busy", "querying") if getattr(piece, name)}
        return piece.but(**changes) if changes else piece

    return unit.but(
        elements=[older(piece) for piece in unit.elements],
        under_fire=max(unit.under_fire - 1, 0),
        morale=None if unit.morale == "obey" else unit.morale,
    )


def _thin_smoke(battle: SteelBattle, play: Play) -> SteelBattle:
    before = battle.state.screens
    for screen in before:
        if screen.turns == 1:
            news = f"The smoke laid by {screen.laid_by} clears."
            play.say(news, screen.side, public=news)
    left = [screen.but(turns=screen.turns - 1) for screen in before if screen.turns > 1]
    if before and not left:
        battle = battle.put(*(p.but(in_smoke=False) for p in battle.pieces() if p.in_smoke))
    return battle.with_state(screens=left)


def mend(battle: SteelBattle) -> SteelBattle:
    """Make the rosters agree with themselves, and the turn's state with them."""
    battle = _one_to_a_row(battle)

    def live_tank(id: int | None) -> bool:
        return bool(id and battle.has(id) and (p := battle.element(id)).in_play and p.is_tank)

    changed = []
    for piece in (piece for unit in battle.units for piece in unit.elements):
        changes: dict[str, object] = {"fate": None} if piece.in_play and piece.fate else {}
        if piece.crew_of and not (piece.in_play and live_tank(piece.crew_of)):
            changes["crew_of"] = None
            if live_tank(piece.crew_of):  # nobody is left to drive it
                changed.append(battle.element(piece.crew_of).but(strength=0, fate="abandoned"))
        if changes:
            changed.append(piece.but(**changes))
    battle = battle.put(*changed) if changed else battle
    state = battle.state
    if state.clang and not live_tank(state.clang):
        battle = battle.with_state(clang=None)
    if state.last_shot and not (
        battle.has(state.last_shot[0])
        and battle.element(state.last_shot[0]).in_play
        and fire.has_gun(battle.element(state.last_shot[0]))
        and live_tank(state.last_shot[1])
    ):
        battle = battle.with_state(last_shot=None)
    return battle


def _one_to_a_row(battle: SteelBattle) -> SteelBattle:
    """Each vehicle and gun has a state of its own, so "Sherman 3" becomes three rows."""
    for unit in battle.units:
        if all(piece.is_infantry or piece.full == 1 for piece in unit.elements):
            continue
        pieces, free = [], battle.next_id
        for piece in unit.elements:
            if piece.is_infantry or piece.full == 1:
                pieces.append(piece)
                continue
            for n in range(piece.full):
                name = f"{piece.name[: LONGEST_NAME - 3]} {n + 1}"
                id, strength = free + n - 1 if n else piece.id, int(n < piece.strength)
                pieces.append(piece.but(id=id, name=name, strength=strength, full=1))
            free += piece.full - 1
        battle = battle.put(unit.but(elements=pieces)).but(next_id=free)
    return battle
