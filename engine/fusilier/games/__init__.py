"""The games that Fusilier plays. None imports another."""

from fusilier.errors import Refused
from fusilier.game import AnyGame
from fusilier.games import combat_hq, fire_and_steel, impetus, rapid_fire

GAMES: tuple[AnyGame, ...] = (rapid_fire.GAME, impetus.GAME, combat_hq.GAME, fire_and_steel.GAME)


def game_named(name: str) -> AnyGame:
    for game in GAMES:
        if game.name == name:
            return game
    raise Refused(f"There is no game “{name}”; there are {', '.join(g.name for g in GAMES)}.")
