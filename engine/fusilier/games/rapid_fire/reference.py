"""The quick reference, worded from a battle's own rules."""

from fusilier.games.rapid_fire.rules import MOST_FIGURES, MOST_GROUPS, Rules


def reference(rules: Rules) -> tuple[tuple[str, str], ...]:
    turn = "Each side in turn activates all its units."
    if rules.sequence == "cards":
        turn = "One card a unit, and a joker that ends the turn. Any unit yet to act takes a card."
    fewer = "result" if rules.he_in_hard_cover == "off-the-result" else "cap"
    weak = ", as does one at half strength or less" * (rules.who_tests == "also-at-half")
    fires = "in a later activation of its own" if rules.two_activation_artillery else "at once"
    return (
        ("Turn", f"Aircraft first, smoke last. {turn}"),
        (
            "Fire",
            f"Up to {MOST_GROUPS} groups: {MOST_FIGURES} figures at most, a die each, or one "
            "weapon's fire points. Table = cover (open 3, soft 2, hard 1) + range (short 2, "
            f"medium 1, long 0). Hits count up to the cap. HE into hard cover: 1 off the {fewer}.",
        ),
        (
            "Morale",
            f"Losses earn one marker a turn. A marked element tests when its unit activates{weak}. "
            "A pass clears its markers and a failure one. Tanks and guns have no marker penalty.",
        ),
        (
            "Reserve fire",
            "Hold instead of moving or firing. Shoot after an enemy's move or fire, at it alone. "
            "It lasts until used, or until the unit next activates.",
        ),
        (
            "Observation and artillery",
            f"One try to spot an activation, on {rules.observation}+{rules.tag('observation')}. "
            f"A call gets through on {rules.radio}+{rules.tag('radio')}; "
            f"the battery fires {fires}.",
        ),
        ("Anti-tank", "A boundary is in the nearer band. A second heavy damage destroys."),
    )
