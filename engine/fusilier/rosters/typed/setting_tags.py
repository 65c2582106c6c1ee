"""What a player has moved from a sentence to a unit's own line: "{set arrives in turn 3}"."""

from collections.abc import Iterable

from fusilier.rosters.lexicon import Lexicon
from fusilier.rosters.typed.glossary import Sense
from fusilier.rosters.typed.telling import setting_of
from fusilier.rosters.typed.tokens import Token


def settings_in(tokens: Iterable[Token]) -> dict[str, object]:
    """Without any that is given two values."""
    said = list(dict.fromkeys(filter(None, map(setting_of, tokens))))
    names = [name for name, _ in said]
    return {name: value for name, value in said if names.count(name) == 1}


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
