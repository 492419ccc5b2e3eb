"""Programs group poker's losses by theme, so the names stay."""

import gamehost


def test_a_hint_keeps_its_measure_unit_and_theme_names():
    rig = ["7s", "5s", "4h", "3h", "2c", "Ad", "Ac", "8h", "Jc", "Kd"]
    table = gamehost.new("poker", options={"dealer": 1}, rig=rig, seed=1)
    themes = []
    for move in ("check", "check", "stand", "stand", "check", "bet 10"):
        themes.append(table.hint().theme)
        table.play(move)
    hint = table.hint()
    assert {*themes, hint.theme} == {"betting", "the draw", "facing a bet"}
    assert (hint.measure, hint.unit) == ("expected net dollars for the hand", "dollars")
    assert hint.themes["call"] == "calling too often"
