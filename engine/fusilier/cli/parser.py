"""argparse, made to refuse in one line that names the flag and what is allowed."""

import argparse
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from fusilier.errors import Refused
from fusilier.words import listed

Run: TypeAlias = Callable[[argparse.Namespace], str | bytes]
Branches: TypeAlias = "argparse._SubParsersAction[Parser]"


class Help(Exception):
    """`--help` was given. The message is the page to show."""


class Parser(argparse.ArgumentParser):
    """Values stay text, to be read by whoever knows what they may be."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break a script when a flag is added.
        super().__init__(allow_abbrev=False, **settings)
        self._allowed: dict[str, str] = {}
        self._branches: Branches | None = None
        self.set_defaults(parser=self)

    def branches(self, noun: str) -> Branches:
        """Make the next word choose among further parsers."""
        self._branches = self.add_subparsers(title=f"{noun}s", metavar=noun.upper())
        self._allowed[noun.upper()] = noun
        self.set_defaults(run=lambda given: self.error(f"argument {noun.upper()}: missing"))
        return self._branches

    def flag(self, name: str, allowed: str, help: str, **settings: Any) -> None:
        """A flag and, for its refusals, what it takes: "" if it is a switch."""
        self._allowed[name] = allowed
        if not allowed:
            settings["action"] = "store_true"
        self.add_argument(name, help=help.replace("%", "%%"), **settings)

    def command(self, run: Run, *, json: bool = True, rules: bool = True) -> None:
        """Say what this parser runs, and add the flags that most commands share."""
        self.set_defaults(run=run)
        if rules:
            about = "a house-rules preset to use instead of the default rules"
            self.flag("--rules", "a preset file", about, metavar="PRESET-FILE", type=Path)
        if json:
            self.flag("--json", "", "print JSON instead of a table")

    def read(self, args: Iterable[str]) -> argparse.Namespace:
        # Before Python 3.13, argparse turns a value of "--" into an empty list.
        words = [re.sub(r"^(--[\w-]+)=--$", r"\1", word) for word in args]
        given, left = self.parse_known_args(words)
        if left:
            given.parser.stray(left[0])
        return given

    def stray(self, word: str) -> NoReturn:
        flags = [name for name in self._allowed if name.startswith("-")]
        name = word.partition("=")[0]
        if name in flags or not flags:
            raise Refused(f"“{name}” is out of place: flags go last. See {self.prog} --help.")
        near = get_close_matches(name, flags, n=1, cutoff=0.7)
        guess = f" Did you mean {near[0]}?" if near else ""
        raise Refused(f"“{word[:40]}” is not known here.{guess} The flags are {listed(flags)}.")

    def error(self, message: str) -> NoReturn:
        about = re.match(r"argument (\S+): ", message)
        if not about or (name := about[1]) not in self._allowed:
            raise Refused(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")
        if not self._branches:
            raise Refused(f"{name} takes {self._allowed[name] or 'no value'}.")
        wrong = re.search(r"invalid choice: .(.*). \(choose", message)
        instead = f", not “{wrong[1][:40]}”" if wrong else ""
        raise Refused(f"Name a {self._allowed[name]}: {either(self._branches.choices)}{instead}.")

    def print_help(self, file: object = None) -> NoReturn:
        raise Help(self.format_help().rstrip())


def either(choices: Iterable[str]) -> str:
    """Choices joined as in "open, soft or hard"."""
    return listed(choices, "or") or "nothing"
