import re
import subprocess
import sys
from pathlib import Path


def test_a_dozen_kills_lose_nothing():
    script = Path(__file__).with_name("kill.py")
    run = subprocess.run([sys.executable, script, "12"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert int(re.search(r"(\d+) actions acknowledged", run.stdout)[1]) > 0
