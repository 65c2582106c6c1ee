"""The card that a panel sits on, which can be dragged, tabbed or floated by its heading."""

from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QSpacerItem, QWidget

from fusilier_gui.theme import BOLD, theme
from fusilier_gui.widgets.basics import column
from fusilier_gui.widgets.ink import Ink

HEAD, LEFT, RIGHT, FOOT = 28, 12, 3, 6


class Dock(QDockWidget):
    def __init__(self, name: str, content: QWidget, outlined: bool = False) -> None:
        super().__init__(name)
        self.setObjectName(name)
        self._outlined, self._heading = outlined, _Heading(name)
        self.setTitleBarWidget(self._heading)
        self._holder = _Holder(content)
        self.setWidget(self._holder)

    @property
    def heading(self) -> str:
        return self._heading.accessibleName()

    def hold_height(self, content: int) -> int:
        """Fix the height of what it holds. Gives its own height then."""
        self._holder.setFixedHeight(content + FOOT)
        return theme.px(HEAD) + content + FOOT

    def head(self, text: str, side: int | None = None) -> None:
        if text != self.heading:
            self._heading.side = side
            self._heading.setAccessibleName(text)
            self._heading.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Ink(self) as ink:
            edge, line = (ink.c.accent, 2) if self._outlined else (ink.c.line, 1)
            ink.box(ink.whole, ink.c.card, edge, 8, line)


class _Holder(QWidget):
    """It has no layout, so that a change in one panel never makes Qt lay all the docks out."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)
        self.setMinimumSize(120, 40)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.setGeometry(self.rect().adjusted(LEFT, 0, -RIGHT, -FOOT))


class _Heading(QWidget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.side: int | None = None
        self.setAccessibleName(text)
        # Qt asks for a heading's size hundreds of times a layout, and a spacer answers quickest.
        self._spacer, self._layout = QSpacerItem(0, 0), column()
        self._layout.addSpacerItem(self._spacer)
        self.setLayout(self._layout)
        self._fit()
        theme.changed.connect(self._fit)

    def _fit(self) -> None:
        self._spacer.changeSize(60, theme.px(HEAD))
        self._layout.invalidate()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Ink(self) as ink:
            colour = ink.c.quiet if self.side is None else ink.side(self.side)
            x = LEFT / theme.scale
            ink.text(x, 16, self.accessibleName().upper(), 12, BOLD, colour, ink.width - 2 * x)
