"""Colours, type and size. Everything is drawn in design pixels, which `theme.scale` enlarges."""

from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

Scheme = Literal["system", "light", "dark"]
REGULAR, MEDIUM, BOLD = 400, 600, 700


class Colours(NamedTuple):
    window: str
    card: str
    line: str
    edge: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    wash: str
    blank: str
    error: str
    warn: str
    bad: str
    good: str
    sides: tuple[str, str]
    side_washes: tuple[str, str]
    curves: tuple[str, ...]


LIGHT = Colours(
    window="#f0eee6",
    card="#fffefa",
    line="#e0dccd",
    edge="#b5af9d",
    text="#1f211f",
    quiet="#625f53",
    accent="#1f5a8f",
    on_accent="#ffffff",
    wash="#d5e1ee",
    blank="#e9e5d8",
    error="#a32018",
    warn="#ffd983",
    bad="#f7cbc2",
    good="#cde6cf",
    sides=("#b3261e", "#24262a"),
    side_washes=("#fbebe8", "#ebebe8"),
    curves=("#b45f12", "#625f53", "#2c7a4b", "#7d4a9e", "#a32018"),
)
DARK = Colours(
    window="#141618",
    card="#202326",
    line="#35393e",
    edge="#626870",
    text="#eeede8",
    quiet="#a9aba6",
    accent="#7db7ee",
    on_accent="#10202f",
    wash="#2b4258",
    blank="#363a3f",
    error="#ff9a90",
    warn="#6e5210",
    bad="#7a2d26",
    good="#265338",
    sides=("#ff8a80", "#eeede8"),
    side_washes=("#3a2625", "#30343a"),
    curves=("#f0a85c", "#b9bbb6", "#79cf9b", "#c9a0e6", "#ff9a90"),
)


class Theme(QObject):
    """The one look that every window shares."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.scale = 1.0

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def apply(self, scheme: Scheme, percent: int) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = DARK if scheme == "dark" or (scheme == "system" and dark) else LIGHT
        self.scale = percent / 100
        if (sheet := self._style_sheet()) == app.styleSheet():
            return
        if not app.styleSheet():
            app.setStyle("Fusion")
        app.setPalette(self._palette())
        app.setFont(font(self.px(14)))
        app.setStyleSheet(sheet)
        self.changed.emit()

    def _palette(self) -> QPalette:
        c, role = self.colours, QPalette.ColorRole
        palette = QPalette(QColor(c.card), QColor(c.window))
        for roles, colour in (
            ((role.WindowText, role.Text, role.ButtonText), c.text),
            ((role.Base, role.AlternateBase), c.card),
            ((role.Highlight, role.Link, role.Accent), c.accent),
            ((role.HighlightedText,), c.on_accent),
            ((role.PlaceholderText,), c.quiet),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.edge))
        return palette

    def _style_sheet(self) -> str:
        sizes = {f"px{size}": f"{self.px(size)}px" for size in (12, 13, 14, 15, 24, 28)}
        sheet = (files("fusilier_data") / "style.qss").read_text("utf-8")
        for name, value in (self.colours._asdict() | sizes).items():
            sheet = sheet.replace(f"<{name}>", str(value))
        return sheet


theme = Theme()


@cache
def font(size: int, weight: int = REGULAR) -> QFont:
    made = QFont(_family())
    made.setPixelSize(size)
    made.setWeight(QFont.Weight(weight))
    # Unhinted text keeps its proportions when the painter is scaled.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


@cache
def metrics(size: int, weight: int = REGULAR) -> QFontMetricsF:
    return QFontMetricsF(font(size, weight))


def icon() -> QIcon:
    svg = (files("fusilier_data") / "icons/fusilier.svg").read_bytes()
    picture = QPixmap()
    picture.loadFromData(svg.replace(b"<svg ", b'<svg width="256" height="256" '))
    return QIcon(picture)


@cache
def _family() -> str:
    for weight in ("Regular", "SemiBold", "Bold"):
        data = (files("fusilier_data") / f"fonts/Inter-{weight}.otf").read_bytes()
        QFontDatabase.addApplicationFontFromData(data)
    return "Inter"
