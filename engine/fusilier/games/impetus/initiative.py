"""Who goes first, and the one re-roll that may change it."""

from fractions import Fraction

from fusilier.battle import SIDES
from fusilier.dice import Dice
from fusilier.games.impetus.battle import ImpetusBattle
from fusilier.odds import Odds, odds_of
from fusilier.play import Play
from fusilier.words import percent

GENERAL_BONUS = 2


def initiative_roll(dice: Dice, general: bool, name: str = "") -> int:
    working = f"2d6, general +{GENERAL_BONUS}" if general else "2d6, no general"
    return dice.roll(f"{name} initiative", 2, working=working) + GENERAL_BONUS * general


def _totals(battle: ImpetusBattle, side: int) -> Odds[int]:
    general = battle.has_general(side)
    return odds_of(lambda dice: initiative_roll(dice, general))


def chance_first(battle: ImpetusBattle, side: int) -> Fraction:
    """A side's chance to win a roll-off, with ties rolled again and no re-roll taken."""
    lead = _totals(battle, side) + _totals(battle, 1 - side).map(lambda total: -total)
    return lead.at_least(1) / lead.chance()


def reroller(battle: ImpetusBattle) -> int | None:
    """The side that lost the roll, while it has a re-roll and nothing has been done since."""
    state = battle.state
    if state.totals is None or state.side != state.first or any(u.acted for u in battle.units):
        return None
    loser = 1 - state.side
    return loser if battle.sides[loser].rerolls_left else None


def reroll_note(battle: ImpetusBattle, side: int, to_beat: int) -> str:
    totals = _totals(battle, side)
    chance = totals.at_least(to_beat + 1) + totals[to_beat] * chance_first(battle, side)
    return (
        f"{battle.sides[side].name} may re-roll before any unit acts: "
        f"{percent(chance)} to beat {to_beat}."
    )


def roll_initiative(battle: ImpetusBattle, play: Play) -> ImpetusBattle:
    red, black = (_roll(battle, play, side) for side in SIDES)
    return _settle(battle, play, (red, black))


def reroll(side: int, totals: tuple[int, int], battle: ImpetusBattle, play: Play) -> ImpetusBattle:
    total, army = _roll(battle, play, side), battle.sides[side]
    play.say(f"{army.name}: re-roll for {total}.", side)
    spent = army.but(rerolls_used=army.rerolls_used + 1)
    battle = battle.with_side(side, spent)
    return _settle(battle, play, (total, totals[1]) if side == 0 else (totals[0], total))


def record_initiative(side: int, battle: ImpetusBattle, play: Play) -> ImpetusBattle:
    play.say(f"Initiative to {battle.sides[side].name}.", side)
    return battle.with_state(first=side, side=side)


def _roll(battle: ImpetusBattle, play: Play, side: int) -> int:
    return initiative_roll(play, battle.has_general(side), battle.sides[side].name)


def _settle(battle: ImpetusBattle, play: Play, totals: tuple[int, int]) -> ImpetusBattle:
    red, black = totals
    while red == black:
        play.say(f"Initiative is tied at {red}: both sides roll again.")
        red, black = (_roll(battle, play, side) for side in SIDES)
    winner = int(black > red)
    score = f"{max(red, black)} to {min(red, black)}"
    play.say(f"Initiative to {battle.sides[winner].name}, {score}.", winner)
    return battle.with_state(first=winner, side=winner, totals=(red, black))
