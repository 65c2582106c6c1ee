import json
import shlex

import pytest

from fusilier.cli import main


class CommandLine:
    """Runs a line as it would be typed. Paths and other awkward words go after it."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, line, *more):
        status = main([*shlex.split(line), *map(str, more)])
        return status, *self._capsys.readouterr()

    def text(self, line, *more):
        status, out, err = self.run(line, *more)
        assert (status, err) == (0, "")
        return out

    def json(self, line, *more):
        return json.loads(self.text(line, *more, "--json"))

    def refusal(self, line, *more):
        status, out, err = self.run(line, *more)
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        return err


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)
