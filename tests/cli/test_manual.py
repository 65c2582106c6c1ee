"""The examples in docs/command-line.md print what the page says they do."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"^\$ fusilier-cli (.*?)\n(.*?)(?=^\$ |^```)", PAGE, re.M | re.S))


@pytest.mark.parametrize("line", EXAMPLES)
def test_example(cli, line):
    _, out, err = cli.run(line)
    assert out + err == EXAMPLES[line]


def test_the_preset_on_the_page_is_read(cli, tmp_path):
    preset = tmp_path / "club.toml"
    preset.write_text(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])
    line = "odds rapid-fire fire --weapon he --cover hard"
    assert cli.json(line, "--rules", preset) != cli.json(line)
