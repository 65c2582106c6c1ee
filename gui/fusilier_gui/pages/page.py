"""What every page has in common."""

from PySide6.QtWidgets import QWidget


class Page(QWidget):
    def press(self, key: str, shift: bool) -> bool:
        """Take a key that no text box wanted, and say whether it meant anything here."""
        return False
