"""One side on the New battle page: its name, its force, and the ways of getting one."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fusilier.battle import SUITS
from fusilier.errors import Refused
from fusilier.game import AnyGame
from fusilier.model import LONGEST_NAME
from fusilier_gui.forces.force_list import ForceList, totals
from fusilier_gui.forces.list_box import carried
from fusilier_gui.forces.set_up import Army
from fusilier_gui.theme import theme
from fusilier_gui.widgets.basics import Card, Label, column, row
from fusilier_gui.widgets.buttons import Button
from fusilier_gui.widgets.ink import Ink
from fusilier_gui.widgets.inputs import Dropdown, Entry

READY = "Saved or sample force"
EMPTY = (
    "No force yet.\n\nPaste your list, or drop a text, CSV or .xlsx file here. "
    "Or take a saved force, or build one from templates."
)


class SideCard(Card):
    """`dropped` carries a file or some text. `ready` are the forces on offer, with their labels."""

    dropped = Signal(object)
    renamed = Signal()

    def __init__(
        self,
        game: AnyGame,
        side: int,
        army: Army,
        ready: Mapping[str, str],
        paste: Callable[[], object],
        type_in: Callable[[], object],
        open_file: Callable[[], object],
        edit: Callable[[], object],
    ) -> None:
        self.name, self.list = Entry(f"Name of side {side + 1}"), ForceList("The force")
        self.ready = Dropdown("Saved and sample forces", ready)
        self.ready.set(READY)
        self.ready.setMinimumWidth(theme.px(90))
        force = army.force
        said = Label(totals(game, force) if force.units else f"Side {side + 1}", "heading")
        ways = row(
            Button("Paste a list", paste),
            Button("Type one", type_in),
            Button("Open a file…", open_file),
            Button("Edit" if force.units else "Build", edit),
            self.ready,
            gap=6,
        )
        layout = column(
            row(_Suit(side), column(said, self.name, gap=4), gap=12), ways, self.list, gap=10
        )
        layout.setStretch(2, 1)
        super().__init__(layout)
        self._army = army
        self.name.setMaxLength(LONGEST_NAME)
        self.name.set(force.side.name)
        self.name.textEdited.connect(self._rename)
        self.list.set(force, empty=EMPTY)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(carried(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        self.dropped.emit(carried(event.mimeData()))

    def _rename(self, name: str) -> None:
        with suppress(Refused):  # it is blank between one name and the next
            self._army.rename(name)
            self.name.set(self._army.force.side.name)
            self.renamed.emit()


class _Suit(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self._side = side
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(38), theme.px(52))

    def paintEvent(self, event: QPaintEvent) -> None:
        with Ink(self) as ink:
            ink.card(QRectF(ink.whole), SUITS[self._side], self._side)
