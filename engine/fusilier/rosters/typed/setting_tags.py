"""What a player has moved from a sentence to a unit's own line: "{set arrives in turn 3}"."""

from collections.abc import Iterable
from itertools import pairwise

from fusilier.rosters.lexicon import Lexicon
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.joining.place import END
from fusilier.rosters.typed.telling import setting_of
from fusilier.rosters.typed.tokens import Token


def settings_in(tokens: list[Token]) -> dict[str, object]:
    """Without any that is denied, or given two values."""
    told = (token for before, token in pairwise([END, *tokens]) if not _denies(before))
    said = list(dict.fromkeys(filter(None, map(setting_of, told))))
    names = [name for name, _ in said]
    return {name: value for name, value in said if names.count(name) == 1}


def _denies(word: Token) -> bool:
    return word.text.lower().endswith(("not", "n't", "n’t", "never"))


def in_words(settings: dict[str, object], lexicon: Lexicon) -> str:
    """As the reader would take them: "elite, arrives in turn 3"."""
    said = []
    for name, value in settings.items():
        spec = lexicon.fields[name].spec
        if spec.kind == "switch":
            said += [spec.title] if value else []
        else:
            title = "" if name in ("quality", "position") else f"{spec.title} "
            said.append(title + spec.show(value))
    return ", ".join(said).lower()


def is_only_settings(tokens: Iterable[Token]) -> bool:
    return all(token.sense is Sense.COMMA or setting_of(token) for token in tokens)
