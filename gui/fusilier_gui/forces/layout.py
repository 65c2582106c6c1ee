"""The frame that the pages for setting up share."""

from collections.abc import Iterable

from PySide6.QtWidgets import QBoxLayout, QWidget

from fusilier_gui.widgets.basics import Card, Label, column, row


def frame(title: str, about: Label, buttons: Iterable[QWidget], body: QBoxLayout) -> QBoxLayout:
    """A title and the page's main buttons, over its body."""
    head = row(column(Label(title, "title"), about, gap=0), *buttons)
    head.setStretch(0, 1)
    page = column(Card(head, margin=12), body)
    page.setStretch(1, 1)
    page.setContentsMargins(8, 8, 8, 8)
    return page
