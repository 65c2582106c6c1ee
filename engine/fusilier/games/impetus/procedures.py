"""The parts of the game that have odds."""

from fusilier.games.impetus import previews
from fusilier.games.impetus.cohesion import Cohesion, resolve_cohesion
from fusilier.games.impetus.melee import Melee, resolve_melee
from fusilier.games.impetus.shooting import Shot, resolve_defensive_fire, resolve_shot
from fusilier.procedure import Procedure

SHOOT = Procedure("shoot", "Shooting", Shot, resolve_shot, previews.preview_shot)
MELEE = Procedure("melee", "Melee", Melee, resolve_melee, previews.preview_melee)
COHESION = Procedure(
    "cohesion", "Cohesion test", Cohesion, resolve_cohesion, previews.preview_cohesion
)
DEFENSIVE_FIRE = Procedure(
    "defensive-fire",
    "Defensive fire",
    Shot,
    resolve_defensive_fire,
    previews.preview_defensive_fire,
)
