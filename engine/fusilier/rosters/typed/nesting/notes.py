"""Phrases that are said of the thing before them, and add nothing."""

from itertools import pairwise

from fusilier.kit import CREW_SERVED
from fusilier.rosters.names import owns
from fusilier.rosters.typed.boundaries import DUG_IN
from fusilier.rosters.typed.cutting import SPARE
from fusilier.rosters.typed.glossary import NOUNS, Sense
from fusilier.rosters.typed.headcount import ADDS
from fusilier.rosters.typed.nesting.belonging import OPENS
from fusilier.rosters.typed.nesting.describing import is_a_place, only_describes
from fusilier.rosters.typed.nesting.tree import BESIDE, Tree
from fusilier.rosters.typed.parts import BATTERY, RESERVES, Part
from fusilier.rosters.typed.tokens import has, is_common_word, is_of_sort, names_a_model
from fusilier.vocabulary import Size


def is_a_comment(tree: Tree, part: Part, is_subject: bool) -> bool:
    """Whether it has a word for troops in it, and yet adds none."""
    if part.link is Sense.IN and part.size and part.is_armour:
        return True  # "on the tanks of A Sqn"
    if _is_another_calibre(tree, part):
        return True
    if tree.in_brackets and any(t.sense is Sense.LEADER and owns(t.text) for t in part.tokens):
        armed = part.kit is not None and part.kit.is_weapon
        return not (part.is_sized or part.is_vehicle or armed)  # "(on the leader's radio)"
    if part.kit or part.figures is not None:
        return False
    if part.link and part.tokens[0].text == "all" and not part.is_sized and part.on_foot:
        return True  # "all infantry in sangars"
    if part.link is Sense.WITH and (_only_hosts_an_observer(tree, part) or _is_their_host(part)):
        return True
    if part.link is Sense.IN:
        return True  # "in reserve", "in two batteries"
    if tree.in_brackets:
        return _comments_in_brackets(tree, part, is_subject)
    vague = part.size is Size.ANY and not part.is_sized
    return vague and part.link is Sense.WITH  # "with supports"


def _only_hosts_an_observer(tree: Tree, body: Part) -> bool:
    """As the end of "FOO with A Coy" does."""
    if not (tree.last and tree.last.role == "observer"):
        return False
    only_named = not (body.is_sized or body.plural or tree.following or body.named(BATTERY))
    return body.is_hq or ((body.size or 0) >= Size.COMPANY and only_named)


def _is_their_host(body: Part) -> bool:
    """As the end of "on the table with the Dorsets" is, who are listed elsewhere."""
    definite = any(token.text == "the" for token in body.tokens[:2])
    return definite and (body.size or 0) >= Size.BATTALION and not body.is_sized


def _is_another_calibre(tree: Tree, part: Part) -> bool:
    """As the second of "1 mortar (50mm, 60mm)" is, which is one that it might have."""
    weapon, last = tree.bracketed, tree.last
    if not (weapon and last and weapon.kit and weapon.kit.is_weapon) or last is weapon:
        return False
    one = weapon.copies == 1 and not (weapon.size or weapon.plural)
    return one and all(e.has_calibre and not e.tokens[1:] for e in (last, part))


def _comments_in_brackets(tree: Tree, part: Part, is_subject: bool) -> bool:
    last, said_of = tree.last or tree.root, tree.bracketed or tree.root
    if part.is_sized:
        larger = said_of.size and (part.size or 0) > said_of.size  # "6 battalions (2 regiments)"
        other = said_of.is_sized and (larger or not part.is_known)  # "2 tanks (6 hit points)"
        return bool(other) or (is_subject and last.is_sized)  # "(two troops have a PIAT)"
    if _speaks_of_one(said_of, part):
        return True
    if part.is_hq and part.plural and last.people:
        return True  # "CO (HQ elements veteran)"
    if part.size is Size.SECTION and last.kit:
        return not (part.on_foot or part.role)  # "Howitzer (free unit)"
    if part.link is Sense.WITH:
        return part.size is Size.ANY or (part.is_hq and not last.is_body)
    remark = bool(part.strange) and not (part.is_leader or part.size)  # "(Command Level 2)"
    return remark or is_subject  # "(1st platoon was lost)"


def _speaks_of_one(bodies: Part, part: Part) -> bool:
    """As the bracket of "3 companies (the 4th company is at brigade)" does."""
    verbs = (word for body, word in pairwise(part.tokens) if body.sense is Sense.BODY)
    told = any(is_common_word(word) or is_of_sort(word, "being") for word in verbs)
    return told and bodies.copies > 1 and part.size is bodies.size


def after_a_stroke(tree: Tree, last: Part, part: Part) -> bool:
    """The end of "2 x 105mm/25pdr" is what they may be instead, and adds no third."""
    close = last.tokens and part.tokens and part.tokens[0].start == last.tokens[-1].end + 1
    if not (close and last.kit and part.kit and part.link is Sense.COMMA) or part.count:
        return False
    stroke = any(t.text == "/" and t.start == last.tokens[-1].end for t in tree.tokens)
    guns = last.kit.needs_a_crew and last.kit.family == part.kit.family
    if fits := stroke and last.copies > 1 and (guns or (last.is_armour and part.is_armour)):
        last.doubts.append(f"“{part.text}” is taken as a choice, and is not added")
        part.mark("strange")
        last.take_notes(part)
    return fits


def on_a_repeat(tree: Tree, last: Part, part: Part) -> bool:
    """ "As above, on bicycles"."""
    if fits := last.like is not None and not last.name and not part.is_sized:
        tree.note(last, part)
    return fits


def his_post(tree: Tree, officer: Part, post: Part) -> bool:
    """ "Lt Col Orme, CO" is one man."""
    bare = post.role == "commander" and not (post.tokens[1:] or post.is_sized or tree.following)
    named = officer.is_leader and bool(officer.strange) and not (officer.link or officer.is_sized)
    if fits := bare and named and post.link is Sense.COMMA:
        officer.role, officer.figures = post.role, 1 if tree.counts_figures else None
    return fits


def description(tree: Tree, last: Part, part: Part) -> bool:
    placed = last.fields.keys() & {"arrives", *DUG_IN} and not (last.is_sized or last.parts)
    where = placed and is_a_place(part)  # "Turn 3, north road:"
    if fits := where or (only_describes(last, part) and tree.after is not Sense.COLON):
        _leave_out(part)
        tree.note(last, part)
    return fits


def _leave_out(part: Part) -> None:
    part.assume(f"“{part.text}” is not kept")
    part.mark("note")
    part.name = ""


def setting(tree: Tree, last: Part, part: Part) -> bool:
    """A noun that only sets a field of what came before: "(artillery)", "in trenches"."""
    if fits := _sets_a_field(tree, last, part):
        tree.note(last, part)
        if part.is_leader and last.is_small and not (last.is_sized or last.role):
            keep_open(tree, last, part)
    return fits


def keep_open(tree: Tree, body: Part, note: Part) -> None:
    """The platoons of "A Coy: Maj Orme, 3 platoons" are still the company's."""
    if note.link in OPENS and body.is_body and body is not tree.within[-1]:
        tree.within.append(body)


def _sets_a_field(tree: Tree, last: Part, part: Part) -> bool:
    if part.is_sized or part.aside:
        return False
    if "command" in part.fields and (last.size or last.is_leader) and not last.role:
        return False  # a platoon's player is not in each of its groups
    if names_a_model(part.tokens) and not (last.is_known or last.is_sized):
        return False  # "Ann - Panther"
    said = [token for token in part.tokens if token.sense not in SPARE]
    if _comes_later(tree, last, part):
        part.name = ""
        return True
    fitted = part.link is Sense.WITH and part.kit and part.kit.kind == "equipment"
    where = part.link is Sense.IN or (part.link is Sense.OPEN and last.is_body and part.plural)
    if where and part.is_defences:
        says = tree.glossary.says("dug in")
        if not says and part.link is Sense.IN and (last.kit or last.on_foot):
            _leave_out(part)  # the game has no such thing
            return True
    elif part.is_leader and part.strange and (not last.people or tree.has_closed):
        listed = last.is_hq and part.link in (Sense.COLON, Sense.DASH)
        more = last.is_hq and tree.after is Sense.AND and has(tree.following[:1], Sense.FIGURES)
        counted = (tree.after is Sense.PLUS or more) and last.is_body  # "Major Orme and 7 men"
        return not (listed or counted)  # its commander's name
    elif len(said) == 1 and not part.people and (part.link in BESIDE or fitted):
        in_a_run = part.link is Sense.COMMA and (last.kit or last.parts or last.count)
        in_a_run = in_a_run and not (part.kit and part.kit.kind == "equipment")
        says = None if in_a_run or _is_beside(tree, last, part) else said[0].meaning.says
    else:
        return False
    if says and says[0] == "arm" and last.on_foot and part.is_vehicle:
        part.name = ""  # armoured infantry are no tanks
        part.mark("note")
    elif says:
        part.fields[says[0]], part.name = says[1], ""
        part.mark("field")
    return says is not None


def _comes_later(tree: Tree, last: Part, part: Part) -> bool:
    """As in "Panther, reinforcement on turn 5" and "2 Marders (reserve)"."""
    heads = tree.after in (Sense.COLON, Sense.DASH, Sense.LEAD_IN)
    if heads or not (last.kit and part.named(RESERVES)):
        return False
    set_off = part.link is Sense.OPEN or (part.link is Sense.DASH and not tree.following)
    return set_off or "arrives" in part.fields or tree.after in (Sense.IN, Sense.COMMA)


def _is_beside(tree: Tree, last: Part, part: Part) -> bool:
    """The lorry of "HQ, lorry" is a thing, but the tank of "Wombat (tank)" is its kind."""
    opens_a_run = part.link is Sense.COLON and tree.after in (Sense.COMMA, *ADDS)
    armed = part.kit is not None and part.kit.is_weapon
    if last.is_body and opens_a_run and armed:
        return True  # "7 Platoon: MG, rifle group"
    listed = tree.after in (Sense.COMMA, *ADDS) and has(tree.following, *NOUNS, Sense.CALIBRE)
    if last.is_body and part.link is Sense.OPEN and (part.size or armed) and listed:
        return True  # "Section (rifle group + Bren group)"
    if last.is_hq and part.link is Sense.COMMA and part.size:
        return True  # "HQ, rifle group"
    if armed and part.link is Sense.COMMA and (last.on_foot or last.role):
        return True  # "HQ, mortar"
    if last.is_vehicle and part.kit and part.kit.kind in CREW_SERVED:
        return True  # "Light tank (MG)"
    if not part.is_vehicle or not last.is_known:
        return False
    says = part.tokens[-1].meaning.says
    of_the_unit = says and tree.glossary.lexicon.fields[says[0]].level == "unit"
    return not (of_the_unit or (last.is_vehicle and part.link is Sense.OPEN))
