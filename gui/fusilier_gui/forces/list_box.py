"""The box that a list is typed, pasted or dropped into, coloured by what it was taken for."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit, QWidget

from fusilier.rosters import mending
from fusilier.rosters.remarks import LineRead
from fusilier.storage.files import LARGEST_FILE
from fusilier_gui.forces.list_colours import KEY, colour_of
from fusilier_gui.forces.tab_stops import INDENT, tab_stops
from fusilier_gui.theme import BOLD, MEDIUM, REGULAR, theme
from fusilier_gui.widgets.ink import Ink, width_of

GUTTER = 104
WIDEST_MARGIN, MARGIN_STEP = 168, 56
_MOST_LINED_UP = 200  # lines that are measured
LONGEST_SHOWN = LARGEST_FILE // 10  # more would take seconds to lay out


def carried(data: QMimeData | None) -> Path | str:
    """The file or else the text in a drop or on the clipboard."""
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
    return Path(files[0]) if files else data.text() if data else ""


class ListBox(QPlainTextEdit):
    """`given` carries a file, or text too long to show, in place of taking it in."""

    given = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The list")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(theme.px(INDENT))
        self.marked: frozenset[int] = frozenset()
        self.lines: dict[int, LineRead] = {}
        self.tallies: Mapping[int, str] = {}
        self._steps = 0  # of the margin's width
        self._gutter, self.margin = _Gutter(self), _Margin(self)
        self.updateRequest.connect(self._redraw)
        self.verticalScrollBar().valueChanged.connect(self._colour)
        self.cursorPositionChanged.connect(self._colour)
        self.cursorPositionChanged.connect(self._describe)
        theme.changed.connect(self._colour)

    @property
    def place(self) -> tuple[int, int]:
        """The cursor's line, from 1, and the characters before it in that line."""
        cursor = self.textCursor()
        if cursor.atBlockStart() and cursor.anchor() < cursor.position():
            cursor.setPosition(cursor.position() - 1)  # a triple click leaves it on the next line
        before = cursor.block().text().encode("utf-16-le")[: 2 * cursor.positionInBlock()]
        return cursor.blockNumber() + 1, len(before.decode("utf-16-le", errors="ignore"))

    @property
    def selected(self) -> list[int]:
        """The lines with words on them that the selection reaches into, or else the cursor's."""
        cursor = self.textCursor()
        ends = (cursor.selectionStart(), max(cursor.selectionStart(), cursor.selectionEnd() - 1))
        first, last = (self.document().findBlock(end).blockNumber() + 1 for end in ends)
        worded = [n for n in range(first, last + 1) if any(map(str.isalnum, self.line(n)))]
        return worded or [self.place[0]]

    @property
    def anchor(self) -> int:
        """The line that a selection starts from."""
        return self.document().findBlock(self.textCursor().anchor()).blockNumber() + 1

    def select(self, start: int, end: int) -> None:
        """Whole lines, with the cursor on `end`, which may be above `start`."""
        first, last = (self.document().findBlockByNumber(n - 1) for n in (start, end))
        cursor, down = QTextCursor(first), start <= end
        cursor.setPosition(first.position() + (0 if down else first.length() - 1))
        cursor.setPosition(
            last.position() + (last.length() - 1 if down else 0), cursor.MoveMode.KeepAnchor
        )
        self.setTextCursor(cursor)

    def line(self, number: int) -> str:
        return self.document().findBlockByNumber(number - 1).text()

    def mark(
        self, problems: frozenset[int], lines: Sequence[LineRead], tallies: Mapping[int, str]
    ) -> None:
        self.tallies = tallies
        self._place_margins()
        self.marked, self.lines = problems, {line.number: line for line in lines}
        modes = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(modes.WidgetWidth if lines else modes.NoWrap)  # a sheet keeps its rows
        self._line_up()
        self._colour()
        self._redraw()
        self._describe()

    def go_to(self, line: int, column: int | None = None) -> None:
        """Unless told where, to its first unknown word. A selection would hide its colours."""
        if (block := self.document().findBlockByNumber(line - 1)).isValid():
            entries = self.lines[line].entries if line in self.lines else ()
            at = next((e.start for e in entries if mending.teachable(e, block.text())), 0)
            at = at if column is None else min(column, len(block.text()))
            self.setTextCursor(_over(block, at, at))
            self._reveal_line()
            self.setFocus()

    def go_to_flag(self, by: int) -> None:
        """The next flagged line, or with −1 the one before. After the last comes the first."""
        flagged = sorted(self.marked, reverse=by < 0)
        beyond = [line for line in flagged if (line - self.place[0]) * by > 0]
        if flagged:
            self.go_to((beyond or flagged)[0])

    def rewrite(self, lines: Mapping[int, str], column: int = 0) -> None:
        """Change some lines, in one step that Ctrl+Z takes back. The cursor goes to the first."""
        step, find = self.textCursor(), self.document().findBlockByNumber
        step.beginEditBlock()
        for number in sorted(lines, reverse=True):  # since one line may become several
            block = find(number - 1)
            _over(block, 0, len(block.text())).insertText(lines[number])
        step.endEditBlock()
        self.setTextCursor(_over(find(min(lines) - 1), column, column))

    def visible_blocks(self) -> Iterator[tuple[QTextBlock, float]]:
        """Each line in view, with its top."""
        block = self.firstVisibleBlock()
        while block.isValid():
            top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
            if top > self.height():
                return
            yield block, top
            block = block.next()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return bool(carried(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        given = carried(source)
        if isinstance(given, str) and len(given) <= LONGEST_SHOWN:
            self.insertPlainText(given)
        else:
            self.given.emit(given)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.place[0] in self.lines or self.place[0] in self.marked:
            band = self.blockBoundingGeometry(self.textCursor().block())
            with QPainter(self.viewport()) as painter:
                painter.fillRect(band.translated(self.contentOffset()), QColor(theme.colours.wash))
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_margins()
        if event.size().height() < event.oldSize().height():  # the bar below has grown
            self._reveal_line()
        self._colour()

    def _line_up(self) -> None:
        """A table's columns, unless that would wrap its rows."""
        stops = tab_stops(map(self.line, range(1, _MOST_LINED_UP)), self.fontMetrics())
        if self.lines and stops and stops[-1] > self.viewport().width() - theme.px(2 * INDENT):
            stops = []
        option = self.document().defaultTextOption()
        if option.tabArray() != stops:
            option.setTabArray(stops)
            self.document().setDefaultTextOption(option)

    def _reveal_line(self) -> None:
        """All the rows of the cursor's line, or as many as there is room for."""
        self.ensureCursorVisible()
        band = self.blockBoundingGeometry(self.textCursor().block())
        hidden = band.translated(self.contentOffset()).bottom() - self.viewport().height()
        if hidden > 0:
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + ceil(hidden / self.fontMetrics().height()))
            self.ensureCursorVisible()

    def _place_margins(self) -> None:
        tallies = set(self.tallies.values())
        widest = max((width_of(each, 12, MEDIUM) + 12 for each in tallies), default=0)
        # It only grows, and by steps, so that no correction moves the lines under the pointer.
        self._steps = max(self._steps, ceil(widest / MARGIN_STEP)) if tallies else 0
        left, right = theme.px(GUTTER), theme.px(min(WIDEST_MARGIN, self._steps * MARGIN_STEP))
        right = min(right, max(0, self.width() - left) // 3)  # the list's own words come first
        self.setViewportMargins(left, 0, right, 0)
        inside, text = self.contentsRect(), self.viewport().geometry()
        self._gutter.setGeometry(inside.x(), inside.y(), left, inside.height())
        self.margin.setGeometry(text.right() + 1, text.y(), right, text.height())

    def _redraw(self) -> None:
        self._gutter.update()
        self.margin.update()

    def _describe(self) -> None:
        """What the strips beside the cursor's line show, for a screen reader."""
        number = self.place[0]
        kind = self.lines[number].kind if number in self.lines else ""
        flag = "to check" if number in self.marked else ""
        said = (f"Line {number}", kind, self.tallies.get(number), flag)
        self.setAccessibleDescription(", ".join(filter(None, said)))

    def _colour(self) -> None:
        """Only the lines in view, so that a long list costs no more than a short one."""
        found = []
        for block, _ in self.visible_blocks():
            line = self.lines.get(block.blockNumber() + 1)
            # Qt loses the colour of a selection that touches the one before, as after a bracket.
            for span in (each for each in line.spans if each.taken in KEY) if line else ():
                passed = span.taken == "strange" and mending.is_ok(block.text())
                look = QTextCharFormat()
                look.setForeground(QColor(colour_of("note" if passed else span.taken)))
                if span.taken == "strange" and not passed:
                    look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                    look.setUnderlineColor(QColor(colour_of(span.taken)))
                found.append(selection := QTextEdit.ExtraSelection())
                selection.cursor, selection.format = _over(block, span.start, span.end), look
        self.setExtraSelections(found)
        self.viewport().update()  # the band under the cursor's line


def _over(block: QTextBlock, start: int, end: int) -> QTextCursor:
    """A selection of some characters of a line. Qt counts an emoji as two."""
    cursor, text = QTextCursor(block), block.text()
    for place, mode in ((start, cursor.MoveMode.MoveAnchor), (end, cursor.MoveMode.KeepAnchor)):
        cursor.setPosition(block.position() + len(text[:place].encode("utf-16-le")) // 2, mode)
    return cursor


class _Beside(QWidget):
    """A strip beside the text. A click goes to the line, and a drag or Shift selects several."""

    def __init__(self, box: ListBox) -> None:
        super().__init__(box)
        self._box, self._pressed_at, self._drags = box, 0.0, False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._drags = event.globalPosition().y(), False
        self._box.setFocus()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._box.select(self._box.anchor, self._line_at(event))
        else:
            self._box.go_to(self._line_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # A click may wobble, and the list may scroll under it as the bar below grows.
        moved = abs(event.globalPosition().y() - self._pressed_at)
        self._drags = self._drags or moved >= QApplication.startDragDistance()
        if self._drags and event.buttons() & Qt.MouseButton.LeftButton:
            self._box.select(self._box.anchor, self._line_at(event))

    def _line_at(self, event: QMouseEvent) -> int:
        """Beyond the top or the bottom it is the next out of view, so that a drag scrolls."""
        return self._box.cursorForPosition(QPoint(0, round(event.position().y()))).blockNumber() + 1


class _Margin(_Beside):
    """What each line came to, so that a slip shows beside its own words, flagged or not."""

    def paintEvent(self, event: QPaintEvent) -> None:
        box, height = self._box, self._box.fontMetrics().height() / theme.scale
        with Ink(self) as ink:
            for block, top in box.visible_blocks():
                number, y = block.blockNumber() + 1, top / theme.scale
                if number == box.place[0] and number in box.lines:
                    ink.rule(0, y, ink.width, height, ink.c.wash)
                tally = box.tallies.get(number, "")
                ink.text(9, y + height / 2 + 1, tally, 12, MEDIUM, ink.c.quiet, room=ink.width - 10)
            ink.rule(2, 0, 1, ink.height)


class _Gutter(_Beside):
    """Each line's number and kind, so that colour is not all there is to go by."""

    def paintEvent(self, event: QPaintEvent) -> None:
        box, height = self._box, self._box.fontMetrics().height() / theme.scale
        with Ink(self) as ink:
            for block, top in box.visible_blocks():
                number, band = (
                    block.blockNumber() + 1,
                    QRectF(0, top / theme.scale, GUTTER - 4, height),
                )
                marked, middle = number in box.marked, band.center().y()
                current = ink.c.accent if number == box.place[0] else ""
                if marked or current:
                    ink.box(band, ink.c.bad if marked else ink.c.wash, current, radius=4)
                if line := box.lines.get(number):
                    weight = BOLD if line.kind == "unit" else REGULAR
                    ink.text(14, middle, line.kind, 11, weight, ink.c.quiet, room=GUTTER - 46)
                if marked:
                    ink.text(4, middle, "?", 12, BOLD)
                weight, colour = (BOLD, ink.c.text) if marked else (REGULAR, ink.c.quiet)
                ink.text(GUTTER - 9, middle, str(number), 12, weight, colour, align=1)
