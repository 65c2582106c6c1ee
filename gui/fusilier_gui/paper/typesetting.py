"""Just enough page layout for printing: blocks of known size, stacked and poured into pages.

Lengths are tenths of a point. Text is only ever drawn as plain text, so no name can be markup.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

DOTS_PER_INCH = 720
INK = "#22211f"


class Block(NamedTuple):
    """Something to draw with its top left corner at the painter's origin."""

    width: float
    height: float
    paint: Callable[[QPainter], object] = lambda painter: None


class Style(NamedTuple):
    size: int = 88
    bold: bool = False
    colour: str = INK

    def measure(self, words: str) -> float:
        return QFontMetricsF(_font(self)).horizontalAdvance(words) + 2


@cache
def _font(style: Style) -> QFont:
    font = QFont(["Inter", QFont().family()])
    font.setPixelSize(style.size)
    font.setWeight(QFont.Weight.Bold if style.bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A variant glyph, such as a raised "+", would be copied out of the PDF as nonsense.
    for feature in ("calt", "liga"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def text(words: str, width: float, style: Style, align: float = 0) -> Block:
    """Words wrapped to a width. `align` is 0 for left, 0.5 for centred and 1 for right."""
    layout, option = QTextLayout(words, _font(style)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    leading, height, widest = style.size * 1.3, 0.0, 0.0
    layout.beginLayout()
    while words and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        # Set by the baseline, or a suit from a fallback font would push its line down.
        top = height + style.size - line.ascent()
        line.setPosition(QPointF((width - line.naturalTextWidth()) * align, top))
        height, widest = height + leading, max(widest, line.naturalTextWidth())
    layout.endLayout()

    def paint(painter: QPainter) -> None:
        painter.setPen(QColor(style.colour))
        layout.draw(painter, QPointF())

    return Block(width if align else widest, height, paint)


def box(width: float, height: float, fill: str = "", edge: str = "", radius: float = 0) -> Block:
    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(edge), 6) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(0, 0, width, height), radius, radius)

    return Block(width, height, paint)


def gap(height: float) -> Block:
    return Block(0, height)


def placed(*parts: tuple[float, float, Block]) -> Block:
    """Blocks at given places, as one."""

    def paint(painter: QPainter) -> None:
        for x, y, block in parts:
            painter.translate(x, y)
            block.paint(painter)
            painter.translate(-x, -y)

    width = max((x + block.width for x, _, block in parts), default=0)
    return Block(width, max((y + block.height for _, y, block in parts), default=0), paint)


def stack(*blocks: Block) -> Block:
    parts, y = [], 0.0
    for block in blocks:
        parts.append((0.0, y, block))
        y += block.height
    return placed(*parts)


def centred(frame: Block, content: Block) -> Block:
    x, y = (frame.width - content.width) / 2, (frame.height - content.height) / 2
    return frame._replace(paint=placed((0, 0, frame), (x, y, content)).paint)


def wrapped(blocks: Iterable[Block], width: float, space: float) -> Block:
    """Blocks side by side, running on to new lines as words do."""
    lines: list[list[tuple[float, Block]]] = []
    x = width + 1
    for block in (block for block in blocks if block.height):
        if x + block.width > width:
            lines.append([])
            x = 0
        lines[-1].append((x, block))
        x += block.width + space
    parts, y = [], 0.0
    for line in lines:
        height = max(block.height for _, block in line)
        parts += [(x, y + (height - block.height) / 2, block) for x, block in line]
        y += height + min(space, 18)
    return placed(*parts)


class Frames:
    """Pages or columns of one height, filled from the top and added as they are needed."""

    def __init__(self, height: float) -> None:
        self._height = height
        self._parts: list[list[tuple[float, float, Block]]] = [[]]
        self._bottom = (0, 0.0)

    @property
    def filled(self) -> list[Block]:
        return [placed(*parts) for parts in self._parts]

    def pour(self, *columns: Iterable[Sequence[Block]], pitch: float = 0) -> None:
        """Set columns side by side, below all that has been set so far.

        A column is a run of groups. A group is split only if no frame could hold it whole.
        """
        start = self._bottom
        for place, groups in enumerate(columns):
            frame, y = start
            for group in groups:
                whole = stack(*group)
                for block in [whole] if whole.height <= self._height else group:
                    if y and y + block.height > self._height:
                        frame, y = frame + 1, 0
                    if frame == len(self._parts):
                        self._parts.append([])
                    self._parts[frame].append((place * pitch, y, block))
                    y += block.height
            self._bottom = max(self._bottom, (frame, y))
