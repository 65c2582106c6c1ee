"""What must hold after any step of Rapid Fire."""

CORRECTIONS = {"correct", "add-unit", "correct-side", "correct-battle", "rules"}


def check(before, after, step):
    state = after.state
    for firing in filter(None, (state.active, state.interruption)):
        assert after.has(firing.unit)
    assert state.active or not state.interruption
    assert all(after.has(unit.call) for unit in after.units if unit.call)
    if step.action in CORRECTIONS:
        if before.state.side is not None:
            assert state.deck == before.state.deck
        return

    overridden = any(line.text.startswith("Umpire's ruling") for line in step.lines)
    assert after.turn - before.turn in (0, 1)
    for unit in after.units:
        for element in unit.elements:
            was = before.element(element.id)
            assert element.strength <= was.strength
            assert element.markers - was.markers <= (not was.marked)
            assert element.in_play <= was.in_play
            if element.strength < was.strength and element.in_play:
                assert element.marked
            if after.turn > before.turn:
                assert not element.marked
                assert (element.markers, element.shelled) == (was.markers, was.shelled)
    if after.turn > before.turn:
        assert not any(unit.acted for unit in after.units)
        assert [(u.reserve, u.call) for u in after.units] == [
            (u.reserve, u.call) for u in before.units
        ]
        if state.deck:
            assert state.deck.size == 1 + sum(unit.has_card(after.turn) for unit in after.units)
    if not overridden:
        if step.action == "activate":
            assert not before.unit(state.active.unit).acted
            assert after.active.side == state.side
        if state.active and after.firing.groups > 5:
            assert after.firing.groups == before.firing.groups
