"""From launching Python to a painted window that has answered a key."""

import subprocess
import sys
from statistics import median
from time import perf_counter

CHILD = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
import fusilier_gui.app as app

def opened(*wanted, open_window=app.open_window):
    window = open_window(*wanted)
    def ready():
        QTest.qWaitForWindowExposed(window)
        window.press("Space")
        QApplication.processEvents()
        window.repaint()
        print("ready", flush=True)
        window.close()
    QTimer.singleShot(0, ready)
    return window

app.open_window = opened
app.main(sys.argv[1:])
"""


def _launch(*arguments):
    begun = perf_counter()
    command = [sys.executable, "-c", CHILD, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout.readline().strip() == b"ready"
        return perf_counter() - begun


def start():
    _launch()  # so that Python's own byte-code cache is warm
    for what, arguments in (
        ("the start page", ()),
        ("a new sample battle", ("--sample",)),
        ("the battle under way", ()),
    ):
        times = [_launch(*arguments) for _ in range(7)]
        yield f"Start to {what}: median {median(times):.2f} s, slowest {max(times):.2f} s (n=7)"
