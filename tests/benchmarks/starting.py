"""From launching Python to a painted window that has answered a key."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

# The real command, with a hook on the last thing that it does before its event loop.
CHILD = """
import gc, sys
from fusilier_gui.app import main

def ready():
    from PySide6.QtWidgets import QApplication, QMainWindow
    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    window.repaint()
    window.press("Space")
    window.repaint()
    print("usable", flush=True)
    while window.battle_page and "pyqtgraph" not in sys.modules:
        QApplication.processEvents()
    window.repaint()
    print("plotted", flush=True)
    window.close()

def hook(enable=gc.enable):
    from PySide6.QtCore import QTimer
    enable()
    QTimer.singleShot(0, ready)

gc.enable = hook
main(sys.argv[1:])
"""


def _launch(*arguments):
    begun = perf_counter()
    command = [sys.executable, "-c", CHILD, *arguments]
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with subprocess.Popen(
        command, env=usual, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        times = []
        for word in (b"usable", b"plotted"):
            assert child.stdout.readline().strip() == word
            times.append(perf_counter() - begun)
        return times


def start():
    _launch("--sample", "brigade")  # so that Python's byte code is cached
    for what, arguments in (("the battle under way", ()), ("a new sample battle", ("--sample",))):
        usable, plotted = map(median, zip(*(_launch(*arguments) for _ in range(9)), strict=True))
        yield f"Start to {what}: usable in {usable:.2f} s, plots by {plotted:.2f} s (medians, n=9)"
