"""Authors lay boards out by the sizes of these widgets."""

from gamehost.widgets import beside, cards, grid, stack


def test_a_grid_marks_its_cursor_without_colour():
    rows = [["X", None], ["", "O"]]
    assert grid(rows, cursor=(0, 1), marked=[(1, 0)]).plain.splitlines() == [
        "┌───┬───┐",
        "│ X │[ ]│",
        "├───┼───┤",
        "│ • │ O │",
        "└───┴───┘",
    ]
    small = grid(rows, cursor=(1, 1), row_labels="21", column_labels="ab", small=True)
    assert small.plain.splitlines() == ["2  X  · ", "1  · [O]", "   a  b "]


def test_an_empty_place_is_as_large_as_a_card():
    assert cards(["Ah", ""], small=True).plain.splitlines() == [
        "╭───╮ ╭╌╌╌╮",
        "│A♥ │ ╎   ╎",
        "╰───╯ ╰╌╌╌╯",
    ]


def test_stacks_stand_beside_each_other():
    both = beside(stack("a", "bbb"), stack(beside("c", "d"), "e"), "f")
    assert both.plain.splitlines() == [" a  c d f", "bbb  e   "]
