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
    typed: str = ""  # the list as it last stood on the import page

    def rename(self, name: object) -> None:
        """Under another name it is another force, which must not be saved over the first."""
        self.force = self.force._replace(side=self.force.side.but(name=name))
        self.named, self.saved_at = True, None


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
