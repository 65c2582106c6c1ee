"""What holds after every step of a game of Basic Impetus."""

CORRECTIONS = {"correct", "add-unit", "correct-side", "correct-battle", "rules"}
HARMFUL = {"shoot", "charge", "pursue", "melee", "defensive-fire", "throw", "losses", "test"}


def check(before, after, step):
    state = after.state
    standing = {unit.id for unit in after.units if unit.in_play}
    contacts = [*state.locked, *filter(None, [state.charge])]
    for contact in contacts:
        assert {*contact.units} <= standing
        assert after.unit(contact.attacker).side != after.unit(contact.defender).side
    assert len({frozenset(contact.units) for contact in state.locked}) == len(state.locked)
    assert state.pursuer is None or state.pursuer in standing
    assert state.active is None or state.active.unit in standing
    if state.first is None:
        assert (state.active, state.charge, state.pursuer, state.totals) == (None,) * 4
    if state.totals:
        assert state.totals[state.first] > state.totals[1 - state.first]
    if step.action in CORRECTIONS:
        return

    assert after.turn == before.turn + (step.action == "next-turn")
    for old, new in zip(before.units, after.units, strict=True):
        assert new.strength <= old.strength
        if new.strength < old.strength:
            assert step.action in HARMFUL
            assert new.disordered
        if new.vbu < old.vbu:
            assert new.strength == new.vbu or len(new.elements) > 2, "the rear base goes first"
        if old.disordered and not new.disordered:
            assert step.action in ("rally", "disorder")
        if step.action == "next-turn":
            assert not new.acted
        else:
            assert new.acted >= old.acted
    for side in (0, 1):
        if after.morale(side).broken and not any(before.morale(s).broken for s in (0, 1)):
            assert after.ended
    for weapon, cells in before.rules.firing.rows.items():
        for old, new in zip(cells, after.rules.firing.rows[weapon], strict=True):
            assert old is None or new == old, "play only ever fills a blank"
