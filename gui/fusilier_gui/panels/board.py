"""A board of notices, such as the casualty markers, with its plot if it has one."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from fusilier.battle import SUITS
from fusilier.views import Board, Notice
from fusilier_gui.plots.chart_view import ChartView
from fusilier_gui.theme import MEDIUM
from fusilier_gui.widgets.basics import column
from fusilier_gui.widgets.ink import Ink, badge_width, height_of
from fusilier_gui.widgets.sheet import Sheet

TITLE, GAP = 20, 7


class BoardPanel(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.notices = _Notices(title)
        self._chart: ChartView | None = None
        self._layout = column(self.notices, gap=0)
        self.setLayout(self._layout)

    def set(self, board: Board) -> None:
        self.notices.set(board)
        if board.chart and not self._chart:
            self._chart = ChartView(titled=False)
            self._layout.insertWidget(0, self._chart, 3)
            self._layout.setStretch(1, 1)
        if self._chart:
            self._chart.setVisible(board.chart is not None)
            if board.chart:
                self._chart.set(board.chart)


class _Notices(Sheet):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.board = Board(title, ())

    def set(self, board: Board) -> None:
        if board != self.board:
            self.board = board
            said = "; ".join(f"{notice.title}: {notice.detail}" for notice in board.notices)
            self.setAccessibleDescription(said or board.empty)
            self.refit()

    def lay_out(self, width: float, height: float) -> float:
        return sum(_height(notice, width) for notice in self.board.notices) - GAP - height

    def paint(self, ink: Ink) -> None:
        if not self.board.notices:
            ink.paragraph(ink.whole, self.board.empty, colour=ink.c.quiet)
        y = float(-self.top)
        for notice in self.board.notices:
            height = _height(notice, ink.width)
            if y + height > 0:
                _paint(ink, notice, y)
            if (y := y + height) > ink.height:
                break


def _height(notice: Notice, width: float) -> float:
    return TITLE + height_of(notice.detail, width) + GAP


def _paint(ink: Ink, notice: Notice, y: float) -> None:
    x, middle = 0.0, y + TITLE / 2
    if notice.side is not None:
        ink.text(0, middle, SUITS[notice.side], 13, colour=ink.side(notice.side))
        x = 17
    badges = sum(badge_width(badge) + 4 for badge in notice.badges)
    x += ink.text(x, middle, notice.title, 14, MEDIUM, room=max(50, ink.width - x - badges - 2))
    ink.badges(x + 2 + badges, middle, notice.badges)
    ink.paragraph(QRectF(0, y + TITLE, ink.width, 1e4), notice.detail, colour=ink.c.quiet)
