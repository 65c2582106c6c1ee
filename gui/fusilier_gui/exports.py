"""The Export menu: sheets to print, the report, and plots."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from fusilier_gui.window import Window


def add_exports(window: "Window", menu: QMenu) -> None:
    pass
