"""The menu of units, to one of which a player gives what a sentence says."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from fusilier.rosters import mending
from fusilier_gui.forces.list_box import ListBox
from fusilier_gui.widgets.basics import literal

MOST_TAKERS = 20  # the nearest to the sentence


class Takers(QMenu):
    given = Signal()

    def __init__(self, box: ListBox, parent: QWidget) -> None:
        super().__init__(parent)
        self._box = box

    def lines(self) -> list[int]:
        """Those that start a unit, or head several."""
        here = self._box.place[0]
        found = [n for n, line in self._box.lines.items() if line.kind in ("unit", "heading")]
        return sorted(sorted(found, key=lambda n: abs(n - here))[:MOST_TAKERS])

    def ask(self, settings: str, under: QWidget) -> None:
        """Enter takes the unit above the sentence, which is the likeliest."""
        self.clear()
        here = self._box.place[0]
        for number in self.lines():
            name = literal(mending.without_tags(self._box.line(number)).strip(" \t|#*-•"))
            action = self.addAction(name, partial(self._give, settings, here, number))
            if number < here or not self.activeAction():
                self.setActiveAction(action)
        self.popup(under.mapToGlobal(under.rect().bottomLeft()))

    def _give(self, settings: str, sentence: int, unit: int) -> None:
        box, said = self._box, self._box.line(sentence)
        passed = mending.with_ok(said) if sentence in box.marked else said
        box.rewrite({unit: mending.with_settings(box.line(unit), settings), sentence: passed})
        self.given.emit()
