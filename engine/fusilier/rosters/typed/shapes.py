"""What a line is, as far as its shape tells: things, a side, a player, a total or prose."""

import re
from itertools import takewhile

from fusilier.rosters.typed.cutting import AMOUNTS, SPARE
from fusilier.rosters.typed.glossary import MARKS, NOUNS, Sense
from fusilier.rosters.typed.kinds import Kind, Line
from fusilier.rosters.typed.side_ratings import rates_all_but_some
from fusilier.rosters.typed.tokens import (
    SCALE,
    Token,
    bracketed,
    gives,
    has,
    is_a_vehicle,
    is_common_word,
    is_of_sort,
    names_a_model,
)
from fusilier.rosters.typed.topics import heading_in
from fusilier.vocabulary import MOST_OF_A_KIND, MOST_STANDS

_COLUMNS = re.compile(
    r"\b(?:Nr|Qty|Unit\b)|Type|VBU|VD|Pts|Notes|Number|Name|Description|Cost|Points|Figures|Weapons|[Vv]ehicles"
)
# Where tabs or gutters set a row's cells apart, more words may head them, in any letter case.
_CELLS = re.compile(
    r"(?i)\b(?:qty|unit|element|piece|fig(?:ure)?s|strength|stands|weapons|equipment|vehicles"
    r"|vehicle|gun|radio|player|call ?sign|quality|morale|kit|enters|arrives|points)\b"
)
_MAKER = re.compile(r"\d\d ?mm(?: [A-Z]\w+){1,3}\W*")  # "15mm Essex"
# Its numbers are of the scale, the table's size or a breakpoint, or it is a key.
OF_THE_GAME = re.compile(
    rf"(?i)\W*(?:(?:scale\W+)?{SCALE}"
    r"|(?:(?:all|the|my) )*(?:figures|figs|models|miniatures|scale)(?: are| is| used)?\W+"
    r"(?:in )?(?:\d\d? ?mm|1[/:]\d\d)[^,;+\d]*$"
    r"|(?:(?:played on|the|an?) )*(?:table|board)(?: size)?(?: is| was)?\W+"
    r"\d[^,;]{0,9}(?:[x×]|by) ?\d"
    r"|(?:(?:played on|an?) )*\d[^,;]{0,9}(?:[x×]|by) ?\d[^,;]{0,9}"
    r"(?<!off)(?<!\bon) (?:table|board)\W*$"
    r"|[a-z :=]{0,30}\bM ?/ ?VBU ?/[^\d]*$"
    r"|(?:1|one) (?:tank per player|player per tank)\W*$"
    r"|(?:the )?(?:army )?breaks (?:at|on|after) \d)"
)


def plain_kind(line: Line, above: Line | None, solitary: bool) -> Kind:
    """What a line is, where its shape tells without reading its phrases."""
    said = [token for token in line.tokens if token.sense not in (*MARKS, Sense.FILLER)]
    senses = [token.sense for token in said]
    if not said:
        return Kind.OPTION if line.stressed or len(line.tokens) == 1 else Kind.PROSE  # "Attached"
    if re.fullmatch(r"\W*~~[^~]+~~\W*|\W*\[s\].+\[/s\]\W*", line.row):
        return Kind.OPTION  # it is struck out
    if set(senses) == {Sense.SIDE}:
        return Kind.OPTION  # "Forces available"
    if heading_in(line.as_typed):
        return Kind.PROSE  # until `sections` has seen what follows it
    labels = sum(t.meaning.labels is not None and t.sense is Sense.WORD for t in said)
    titles = _CELLS.findall(line.text) if re.search(r"\S(?:\t|   | \|)", line.row) else []
    keys = re.findall(r"\w ?= ?\w", line.text)
    legend = len(keys) + (not has(line.tokens, Sense.KIT))  # two keys are enough
    labels += said[0].text.lower() in ("stats", "figures", "numbers")  # "Stats are Reaction / FP"
    labels = max(labels, legend, len(titles), len(_COLUMNS.findall(line.text)))
    if labels >= 3 and (not re.search(r"\d", line.text) or _is_a_key(line, said)):
        return Kind.COLUMNS
    if Sense.IN_ALL in (senses[0], senses[min(1, len(senses) - 1)]) and senses[0] not in AMOUNTS:
        return Kind.TOTAL
    if senses[:2] == [Sense.FIGURES, Sense.IN_ALL] and (line.after_gap or line.has_a_stop):
        return Kind.TOTAL  # "37 men in total"
    if above and _sums_up(line.tokens):
        return Kind.TOTAL
    if above and not solitary and _counts_only_units(line):
        return Kind.TOTAL
    priced = any(token.sense is Sense.COST and token.value for token in said)
    if above and priced and _is_aside(line):
        return Kind.TOTAL
    if line.tokens[0].sense is Sense.OPEN and set(senses) <= {Sense.WORD, Sense.NUMBER}:
        return Kind.PROSE  # "(page 20)"
    if _is_aside(line) and _is_a_remark(line):
        return Kind.PROSE
    if above and senses[0] is Sense.UNKEPT and len(said[0].text) > 4 and not has(said, *NOUNS):
        return Kind.PROSE  # "Breakpoint of 12"
    if above and solitary and _MAKER.fullmatch(line.row) and set(senses) == {Sense.WORD}:
        return Kind.OPTION
    if senses[0] is Sense.UNKEPT and line.as_typed.lower().startswith("leaders:"):
        return Kind.OPTION  # "Leaders: 2 infantry, 1 tank", in a game that fields none
    if senses == [Sense.EACH, Sense.BODY, Sense.LEAD_IN, Sense.UNKEPT]:
        return Kind.OPTION  # "Each platoon has a leader", in a game that fields none
    if OF_THE_GAME.match(line.as_typed) or _gives_only_the_scale(line):
        return Kind.OPTION
    if _is_said_of_all_tanks(line.tokens) or (
        above and (line.after_gap or above.kind is Kind.SIDE) and rates_all_but_some(line)
    ):
        return Kind.PROSE
    if _is_player(line.tokens) and not line.names_troops:
        return Kind.PLAYER
    if _is_side(line) and not (solitary and _is_a_tally(said)):
        return Kind.SIDE
    if above and _is_wrapped(above, line):
        return Kind.PROSE
    if above and not line.after_gap and _runs_on(above, line):
        return above.kind
    numbered = senses[0] in (Sense.DESIGNATION, Sense.NUMBER) and Sense.OPTION in senses[:2]
    offer = senses[0] in (Sense.OPTION, Sense.OR) or said[0].text.lower() == "upgrade"
    if offer or numbered or _is_only_traits(said):
        return Kind.OPTION
    leads = lead_in(line.tokens) is not None or (line.stressed and not line.names_troops)
    if leads or has(said[:6], Sense.DITTO):
        return Kind.THINGS
    if above and _is_another_item(above, line):
        return Kind.THINGS
    goes_on = above and above.number == line.number and above.kind is Kind.PROSE
    if goes_on and senses[0] not in AMOUNTS:
        return Kind.PROSE
    return Kind.PROSE if is_prose(line.tokens) else Kind.THINGS


def _is_a_key(line: Line, said: list[Token]) -> bool:
    """As "(R = Reaction, FP = Firepower, AT = anti-tank; Cohesion 3)" is, for all its number."""
    glossed = len(re.findall(r"= ?[A-Za-z]", line.text)) > 2 and _is_aside(line)
    return glossed and not (has(said, Sense.COUNT, Sense.FIGURES) or names_a_model(said))


def _sums_up(tokens: list[Token]) -> bool:
    """As "1200 pts (4 platoons)", "990 points, 16 mounted and 41 foot" and "Points: 48" do."""
    cost, mark, *rest = [*tokens, tokens[-1]]
    if cost.sense is not Sense.COST:
        return False
    if mark.sense is Sense.COMMA:
        said = (token for token in rest if token.sense not in (*AMOUNTS, *MARKS, Sense.AND))
        return all(token.text in ("mounted", "foot", "figures") for token in said)
    return mark.sense is Sense.OPEN or (mark.sense is Sense.COLON and not has(rest, *NOUNS))


def _gives_only_the_scale(line: Line) -> bool:
    """As "(second edition, 1 fig = 15 men)" does."""
    if not (_is_aside(line) and (scale := re.search(rf"(?i)\b{SCALE}", line.row))):
        return False
    before = [token for token in line.tokens if token.start < scale.start()]
    return not (has(before, *NOUNS, Sense.FIGURES) or names_a_model(line.tokens))


def _counts_only_units(line: Line) -> bool:
    """As "16 units plus the HQ" does, set apart under the list of them."""
    count, units, *rest = [*line.tokens, line.tokens[-1]]
    bare = count.sense is Sense.NUMBER and units.text == "units" and count.value > MOST_STANDS
    ends = has(rest[:1], Sense.COMMA, Sense.AND, Sense.PLUS, Sense.STOP)
    return bare and ends and line.after_gap and not has(rest, Sense.KIT)


def _is_said_of_all_tanks(tokens: list[Token]) -> bool:
    """As "All tanks have radios" and "All tanks are reliable" are."""
    spare = (Sense.CAMP, Sense.NUMBER)
    tokens = [t for t in tokens[:5] if t.text != "the" and t.sense not in spare] or tokens
    every, tanks, have = [*tokens, *tokens[-1:] * 2][:3]
    vehicles = is_a_vehicle(tanks)
    said = have.sense in (Sense.LEAD_IN, Sense.VALUE) or have.text == "are"
    return every.text.lower() == "all" and vehicles and said


def _is_another_item(above: Line, line: Line) -> bool:
    """Whether it has the bullet of the entry above, and starts as an entry, however it goes on."""
    alike = above.kind is Kind.THINGS and line.is_bulleted and line.depth == above.depth
    start = line.tokens[:5]
    named = has(start, Sense.KIT, Sense.BODY) and not has(line.tokens, Sense.VERB)
    return alike and named and above.number != line.number and start[0].sense is not Sense.FILLER


def _is_aside(line: Line) -> bool:
    """Whether all of it is in one pair of brackets."""
    ends = (line.tokens[0].sense, line.tokens[-1].sense)
    return ends == (Sense.OPEN, Sense.CLOSE) and not has(line.tokens[:-1], Sense.CLOSE)


def _is_a_remark(line: Line) -> bool:
    """As "(all leaders are HC)" is. One that sets a field is said of the entry above."""
    being = any(token.text in ("is", "are") for token in line.tokens[2:])
    return being and not has(line.tokens, *AMOUNTS, Sense.FIELD, Sense.VALUE)


def _is_only_traits(said: list[Token]) -> bool:
    """ "CS=Average (12 pts) or Poor"."""
    if said[0].text.lower() == "command structure":
        return not has(said, Sense.KIT)
    spare = (Sense.TRAIT, Sense.COST, Sense.OR)
    return len(said) > 1 and said[0].sense is Sense.TRAIT and all(t.sense in spare for t in said)


def _is_player(tokens: list[Token]) -> bool:
    """ "Player 1: the infantry", "Player: Ann" or "British player 2"."""
    tokens = tokens[1:] if tokens[0].sense is Sense.CAMP else tokens
    if len(tokens) < 2 or tokens[0].sense is not Sense.PLAYER or tokens[0].text.endswith("s"):
        return False
    if names_a_model(tokens):
        return False
    return tokens[1].sense in (Sense.NUMBER, Sense.COLON) or bool(
        re.fullmatch(r"[A-Z]", tokens[1].text)
    )


def _is_side(line: Line) -> bool:
    """ "German Forces", "The attackers (Soviet)" or "BRITISH: 46 Brigade"."""
    label = []
    for token in line.tokens:
        if token.sense in (Sense.COLON, Sense.DASH, Sense.OPEN, Sense.COMMA):
            break
        if token.sense not in (*SPARE, Sense.STOP):
            label.append(Sense.SIDE if token.text.lower() == "units" else token.sense)
    said = [token.sense for token in line.tokens if token.sense not in MARKS]
    if said == [Sense.SIDE, Sense.CAMP] and line.tokens[0].text.lower() == "forces":
        return True  # "Forces - German"
    if label[-1:] == [Sense.PLAYER] and has(line.tokens, Sense.CAMP):
        whose = (Sense.WORD, Sense.MEN, Sense.TROOPS)  # "Ranger player (attacking)"
        label = [Sense.CAMP if sense in whose else sense for sense in label]
    plain = set(label) <= {Sense.CAMP, Sense.SIDE, Sense.PLAYER, Sense.AND, Sense.PLUS}
    counted = has(line.tokens, Sense.COUNT, Sense.FIGURES, Sense.FIELD)
    codes = (
        token.meaning.says for token in line.tokens if token.text.isupper() or line.text.islower()
    )
    kit = any(says and says[0] == "type" for says in codes) or names_a_model(line.tokens)
    kit = kit or _is_an_armed_people(line)
    bare = any(t.sense is Sense.NUMBER and t.value <= 12 for t in line.unbracketed)
    if bare and line.tokens[-1].text in ("base", "unit", "stand"):
        return False  # "Galatians - 1 base"
    if bare and _counts_a_strange_word(line.tokens):
        return False
    bare = bare or (has(line.tokens, Sense.OPEN) and not has(line.tokens, Sense.UNKEPT))
    return plain and Sense.CAMP in label and not (counted or kit or (bare and line.names_troops))


def _counts_a_strange_word(tokens: list[Token]) -> bool:
    """As "Italians: 2 Wombats" does, which must not be lost in a side's name."""
    senses = [token.sense for token in tokens[-3:]]
    return senses[1:] == [Sense.NUMBER, Sense.WORD] and senses[0] in (Sense.COLON, Sense.DASH)


def _is_a_tally(said: list[Token]) -> bool:
    """As "Gauls (3)" is, in an ancient army."""
    return len(said) == 2 and said[1].sense is Sense.NUMBER and said[1].value <= MOST_OF_A_KIND


def _is_an_armed_people(line: Line) -> bool:
    """As "Huns, bow" is. What opens a block may be a side with its weapon: "English (longbow)"."""
    shoots = any(gives(token, "weapon") for token in line.tokens)
    if has(line.tokens[1:2], Sense.COMMA):
        return shoots or has(line.tokens, Sense.KIT)
    return shoots and not (line.after_gap or has(line.tokens, Sense.EACH))


def _is_wrapped(above: Line, line: Line) -> bool:
    """Whether it is the rest of a sentence that was too long for one line."""
    prose = above.kind is Kind.PROSE and len(above.text) > 50
    entry = line.names_troops or all(token.sense in NOUNS for token in line.tokens)
    return prose and line.text[:1].islower() and not (line.after_gap or entry)


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a line belongs to the option above it."""
    ending = above.tokens[-1].sense in (Sense.WITH, Sense.COLON, Sense.OR)
    offers = has(above.tokens, Sense.OPTION, Sense.OR)
    return above.kind is Kind.OPTION and ((offers and ending) or line.number == above.number)


def lead_in(tokens: list[Token]) -> int | None:
    """The place of a "consists of" that things follow."""
    for place, token in enumerate(tokens):
        before = tokens[:place] if token.sense is Sense.COLON else []
        wordy = has(before, Sense.VERB, Sense.ASIDE) and len(before) > 4 and not _is_sited(before)
        if token.sense is Sense.LEAD_IN or wordy:
            after = [t for t in tokens[place + 1 : place + 6] if t.sense not in (*SPARE, *MARKS)]
            counts = sum(t.sense in AMOUNTS for t in tokens[place:]) > 1
            things = [*AMOUNTS]
            if counts or not wordy:
                things += [*NOUNS, Sense.CALIBRE, Sense.DESIGNATION, Sense.COST]
            if after[0].sense in things if after else not wordy:
                counted = has(tokens[:place], Sense.COUNT, Sense.FIGURES)
                counted = counted or (
                    tokens[0].sense is Sense.NUMBER and has(tokens[:place], Sense.COMMA)
                )
                return None if counted else place
    return None


def _is_sited(label: list[Token]) -> bool:
    """As "Rifle platoon dug in by the canal" is, which is no sentence."""
    name = list(takewhile(lambda token: token.sense is not Sense.ASIDE, label))
    placed = any(is_of_sort(token, "where") for token in label[len(name) :][:1])
    return placed and has(name[:3], Sense.BODY) and not has(label, Sense.VERB, Sense.LEAD_IN)


def _is_an_entry(before: list[Token], after: Token) -> bool:
    """Whether what follows a dash is only a remark, as in "a troop - they come later"."""
    counted = has(before, *AMOUNTS) and has(before, *NOUNS) and not has(before, Sense.VERB)
    return counted or after.sense is Sense.VERB


def is_placed(tokens: list[Token]) -> bool:
    """As "Tiger at the far end of the high street" is."""
    where = has(tokens[1:2], Sense.ASIDE, Sense.IN) and not has(tokens, Sense.VERB)
    return where and names_a_model(tokens[:1]) and not has(tokens[2:], *NOUNS)


def _is_set_down(start: list[Token], last: Token) -> bool:
    """As "Puma on the road, runs when shot at" is, which ends in no full stop."""
    named = [token for token in start[:8] if token.sense is Sense.KIT]
    placed = bool(named) and is_placed([named[0], *start[len(named) : 8]])
    return placed and named[0] is start[0] and last.sense is not Sense.STOP


def is_prose(tokens: list[Token]) -> bool:
    """Whether it is a sentence. One that starts as an entry does is an entry with a remark."""
    first = next((n for n, token in enumerate(tokens) if token.sense not in SPARE), 0)
    spelt_out = tokens[-1].sense is Sense.STOP and tokens[first].text.isalpha()
    if (tokens[first].sense in AMOUNTS and not spelt_out) or is_placed(tokens):
        return False
    outside: list[Token] = []
    following = [*tokens[1:], tokens[-1]]
    for token, after, inside in zip(tokens, following, bracketed(tokens), strict=True):
        stated = token.sense in (Sense.COUNT, Sense.FIGURES, Sense.CREW, Sense.FIELD)
        listed = token.sense in (Sense.COLON, Sense.OPEN) and after.sense in (*AMOUNTS, Sense.KIT)
        remark = token.sense is Sense.DASH and _is_an_entry(outside, after)
        remark = remark or (token.sense is Sense.COMMA and _is_set_down(outside, tokens[-1]))
        if (stated and token.value is not None) or listed or remark:
            break
        if not inside:
            outside.append(token)
    strange = sum(map(is_common_word, outside))
    nouns = sum(token.sense in NOUNS for token in outside)
    verbs = sum(token.sense is Sense.VERB for token in outside)
    sentence = outside == tokens and tokens[-1].sense is Sense.STOP and strange > 1
    return sentence or bool(verbs and len(outside) > 2) or strange > max(3, nouns + 1)
