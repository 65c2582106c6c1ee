"""How Rapid Fire! lists are written."""

from fusilier.games.rapid_fire.model.units import Element, Unit
from fusilier.games.rapid_fire.vocabulary.units import complete
from fusilier.vocabulary import Size, Tally, Vocabulary


def _survivor(unit: Unit) -> Unit:
    """A lost CO stays lost. Where it stood and when it came belong to the last battle."""
    elements = [
        each.but(
            personality=each.personality if each.has_personality else None,
            dug_in=False,
            aboard=each.aboard and each.rides is not None,
        )
        for each in unit.elements
    ]
    return unit.but(elements=elements, arrives_on=None, arrival="march")


def _tally(_unit: Unit, element: Element) -> Tally:
    noun = "vehicle" if element.is_vehicle else "fig"
    return Tally(element.strength, noun, f"{noun}s")


VOCABULARY = Vocabulary(
    example=(
        "1st Battalion (regular)\n  HQ: CO + 5, PIAT\n  3 x Rifle Coy (8 figs each)\n"
        '  3" mortar, 3 crew + carrier\n\nA Squadron, arrives turn 2\n'
        "  3 x Sherman (gun 3, armour C)\n"
    ),
    aliases={
        "arm": "type, unit type, troop type, branch",
        "quality": "grade, rating, experience, morale, class, training",
        "battery": "observing for, spots for, spotting for, linked to",
        "arrives_on": (
            "on a, on a roll of, on a die roll of, on a dice roll of, on a D6 roll of, "
            "on a score of, on a D6 score of, on a throw of, needs, needing"
        ),
        "gun": "gun class",
        "armour": "armor, armour class, armor class",
        "personality": "leader, character",
        "dug_in": (
            "entrenched, emplaced, in defences, in prepared positions, in entrenchments, "
            "in fieldworks, in earthworks"
        ),
        "rides": "towed by, rides in",
        "weapons.name": "weapons, armament, equipment, support weapons",
        "weapons.kind": "weapon type, kind",
        "weapons.points": "fp, dice, firepower",
    },
    choices={
        "quality": {
            "elite": "veteran, vet, crack, fanatic, first-rate, top quality",
            "average": "regular, reg, trained, avg, ave, normal",
            "poor": "militia, green, raw, conscript, inexperienced, inexp, untrained, "
            "low quality, poorly trained",
        },
        "arm": {
            "artillery": "arty, artillerie",
            "tanks": "tank, armour, armor, armoured, armored, AFV, vehicle",
            "infantry": "inf, foot, rifle, infanterie",
            "cavalry": "cav, kavallerie",
            "anti-aircraft": "AA, anti-air",
            "observer": "FOO, FO, OP",
        },
        "personality": {"co": "OC, commander, commanding officer", "observer": "FOO, FO, OP"},
        "arrival": {"parachute": "by parachute, paradrop, drop, dropping", "glider": "by glider"},
        "kind": {
            "mg": "LMG, MMG, HMG",
            "direct-he": "HE, direct, gun",
            "artillery": "arty, indirect",
            "anti-tank": "AT",
        },
    },
    unit_size=Size.BATTALION,
    counts_figures=True,
    figures_to_a_base=2,  # as in the Reloaded edition
    complete=complete,
    survivor=_survivor,
    tally=_tally,
)
