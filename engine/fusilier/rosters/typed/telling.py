"""What a sentence tells of troops: whom it names, and what it sets."""

import re
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from fusilier.kit import WORKS
from fusilier.rosters.typed.glossary import COMMAS, MARKS, NOUNS, Sense
from fusilier.rosters.typed.kinds import Kind, Line, Topic
from fusilier.rosters.typed.tokens import (
    PLACINGS,
    RATINGS,
    Token,
    gives,
    has,
    is_common_word,
    is_of_sort,
    sets,
    words_in,
    words_of,
)

_FIELDS = (
    *("quality", "arrives", "arrives_on", "position", "reliability", "fast", "strength"),
    *PLACINGS,
    *RATINGS,
)
_KINDS = (Kind.THINGS, Kind.PROSE, Kind.OPTION, Kind.BRIEFING)
_SPARE = (*MARKS, *COMMAS, Sense.FILLER, Sense.EACH, Sense.OF, Sense.IN, Sense.CAMP, Sense.SIDE)
_NAMES = (*NOUNS, Sense.CALIBRE, Sense.DESIGNATION, Sense.NUMBER)
_EVERYBODY = ("units", "troops", "everything", "everyone", "everybody")
_IDLE = (
    *_EVERYBODY,
    "note",
    "nb",
    "will",
    "have",
    "has",
    "count as",
    "counts as",
    "game",
    "begin",
    "begins",
    "table",
)
_DEFINITE = re.compile(r"(?i)(?:(?:note|nb)\W+)?(?:the|all|both|every\w+)\b[^(]*$")
_ACTS = re.compile(r"(?i)\b(?:are|is|have|arrives?|enters?|comes?|starts?|begins?)\b")
_ON_THE_TABLE = re.compile(r"(?i)on[- ](?:the )?(?:table|board)\b")
_COMES_ON = re.compile(
    r"(?i)\b(?:arrives?|arriving|appears?|(?:is|are|be|becomes?) available|(?:turn|show)s? up"
    r"|(?:comes?|brought) on"
    r"|enters? (?:on|from|at|by|along|via|down|anywhere|turn|the (?:table|board|game|battle)))\b"
)
_NOT_UNTIL = re.compile(r"(?i)(?:n['’]t|not)\b([a-z ]{1,30})until")
# Before a setting, each of these denies it or starts another clause.
_DOUBTFUL = re.compile(
    r"(?i);|n['’]t\b|\b(?:not?|never|cannot|if|unless|when|once|before|after|by|until|but|that)\b"
)
_ONLY_AT_TIMES = re.compile(r"(?i)\b(?:if|when|while|unless|only|against|points|pts)\b")
_IS_SO = re.compile(r"(?i)\b(?:is|are|be|(?:start|begin|deploy|count|set)s?)\b")
_MAY_BE = {"may", "can"}  # which lets them hide or dig in, but only offers a quality
_SURELY = {"will", "must", "be", "all", "already", "rated"}
_EXCEPTS = re.compile(r"(?i)\b(?:except|apart from|other than|save|rest|others?|half|some)\b")
_AT_WHAT = (Sense.ASIDE, Sense.WITH, Sense.IN)  # "poor at climbing"
_ARRIVAL = {"arrives", "arrives_on"}


@dataclass
class Statement:
    subjects: list[list[Token]] = field(default_factory=lambda: [[]])
    fields: dict[str, object] = field(default_factory=dict)
    rounds: int | None = None
    is_told: bool = False  # of its subjects, if only that they start on the table
    opening: list[Token] = field(default_factory=list)  # of a sentence that is only read in part

    @property
    def is_of_everybody(self) -> bool:
        return all(token.text.lower() in _EVERYBODY for name in self.subjects for token in name)


def statements_in(line: Line) -> list[Statement]:
    heads = line.stressed or (line.indents and not line.has_a_stop)
    elsewhere = line.section and line.section.topic not in (Topic.RULES, Topic.ORDERS)
    if line.kind not in _KINDS or line.is_mended or heads or elsewhere or _counts(line):
        return []
    return (_is_a_sentence(line) and _read_whole(line)) or _read_in_part(line)


def _read_in_part(line: Line) -> list[Statement]:
    """As "The tanks may enter from turn 3, by whichever road they like" is."""
    if line.kind is Kind.THINGS and not _DEFINITE.match(line.text):
        return []
    opening = list(takewhile(_may_be_a_subject, line.tokens))
    runs = (run for joins, run in groupby(opening, lambda t: t.sense in COMMAS) if not joins)
    names = ([token for token in run if token.sense not in _SPARE] for run in runs)
    said = Statement([name for name in names if name], opening=opening)
    rest = line.tokens[len(opening) :]
    others = any(_is_troops(token) for token in rest if not setting_of(token))
    if others or not said.subjects or _EXCEPTS.search(line.text):
        return []
    start = opening[-1].end
    for token in rest:
        if setting := setting_of(token):
            if setting[0] in said.fields or not _is_said(token, line, start, said):
                return []
            said.fields[setting[0]], start = setting[1], token.end
    return [said] if said.fields else []


def _may_be_a_subject(token: Token) -> bool:
    spare = token.sense in (*COMMAS, Sense.EACH, Sense.CAMP, Sense.OF)
    word = token.text.lower() in ("the", "both", *_EVERYBODY) or re.fullmatch("[A-Z]", token.text)
    return bool(spare or word or token.sense in _NAMES)


def _is_troops(token: Token) -> bool:
    """Neither those of "in slit trenches" are, nor that of "in column"."""
    kit = token.meaning.kit
    works = kit is not None and kit.kind in WORKS
    return token.sense in NOUNS and not (works or token.text == "column")


def _is_said(setting: Token, line: Line, start: int, said: Statement) -> bool:
    """Whether the words from `start` say so, as those of "run out of fuel on turn 6" do not."""
    words, arrival = line.row[start : setting.end], sets(setting, *_ARRIVAL)
    if _DOUBTFUL.search(_NOT_UNTIL.sub(r"\1", words) if arrival else words):
        return False
    if arrival and not said.fields.keys() & _ARRIVAL:
        return bool(_COMES_ON.search(words))
    before = [token for token in line.tokens if start <= token.start < setting.start]
    after = [token for token in line.tokens if token.start >= setting.end][:1]
    graded = gives(setting, "quality")
    describes = graded and (any(map(is_common_word, after)) or has(after, *_AT_WHAT))
    narrows = not said.fields and (has(before[:1], Sense.IN) or not _IS_SO.search(words))
    if describes or narrows or _ONLY_AT_TIMES.search(line.row, setting.end):
        return False
    odd = words_in([token for token in before if not (_is_spare(token) or token.meaning.kit)])
    return odd <= words_of("about-a-setting") | _SURELY | (set() if graded else _MAY_BE)


def _read_whole(line: Line) -> list[Statement]:
    said = [last := Statement()]
    for token in line.tokens:
        if setting := setting_of(token):
            last.fields.setdefault(*setting)
            last.is_told = True
        elif token.sense is Sense.ROUNDS and token.value and has(line.tokens, Sense.LEAD_IN):
            last.rounds, last.is_told = token.value, True
        elif last.subjects[-1] and _ON_THE_TABLE.match(line.row, token.start):
            last.is_told = True
        elif token.sense in _NAMES or re.fullmatch("[A-Z]|vehicles", token.text):
            if last.is_told:
                said.append(last := Statement())
            last.subjects[-1].append(token)
        elif token.sense in COMMAS and last.subjects[-1] and not last.is_told:
            last.subjects.append([])
        elif not _is_spare(token):
            return []
    told = any(each.fields or each.rounds for each in said)
    return said if told and all(each.is_told for each in said) else []


def _is_a_sentence(line: Line) -> bool:
    """As "The Tiger: turn 4" and "Tanks are elite" are. "Tiger arrives turn 4" is an entry."""
    tokens = line.tokens
    several = any(token.meaning.plural for token in tokens) or has(tokens, Sense.TROOPS, Sense.BODY)
    return bool(_DEFINITE.match(line.text) or (several and _ACTS.search(line.text)))


def _counts(line: Line) -> bool:
    return has(line.tokens, Sense.COUNT, Sense.FIGURES) or any(
        t.taken == "count" for t in line.tokens
    )


def setting_of(token: Token) -> tuple[str, object] | None:
    if sets(token, *_FIELDS):
        return token.value[0], token.value[1]
    return token.meaning.says if gives(token, *_FIELDS) else None


def _is_spare(token: Token) -> bool:
    idle = token.text.lower() in _IDLE or is_of_sort(token, "being", "places", "where")
    return idle or token.sense in _SPARE
