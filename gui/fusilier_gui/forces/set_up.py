"""What has been chosen for the next battle. The window keeps it, so leaving loses nothing."""

from dataclasses import dataclass, field
from pathlib import Path

from fusilier.battle import Rules
from fusilier.forces import Force


@dataclass
class Army:
    """One side's force so far."""

    force: Force
    named: bool = False  # by the player, so a new force does not rename it
    saved_at: Path | None = None  # its file in the library


@dataclass
class Choices:
    """For one game."""

    armies: list[Army]
    preset: str
    rules: Rules
    settings: dict[str, object] = field(default_factory=dict)  # the rules chosen for each battle


@dataclass
class SetUp:
    game: str = ""
    name: str = ""
    turn_limit: int | None = None
    choices: dict[str, Choices] = field(default_factory=dict)  # by game
