"""The words of a Commerce hint. Its figures are checked against hands played out one by one."""

import random
import re
from itertools import combinations, product
from statistics import fmean

import pytest
from test_commerce_expert import guessed_deals, turn_after

import gamehost
from gamehost import DECK
from gamehost_commerce.expert.habits import USUAL
from gamehost_commerce.expert.player import Adviser
from gamehost_commerce.hands import strength

PLAYOUTS = 1200
SAMPLING = 4.5  # in percentage points: three standard errors, and the rounding


def swapped(cards, out, into):
    return [into if card == out else card for card in cards]


def next_swap(hand, widow, is_mine, luck):
    """The swap of a stranger with the usual habits, or the expert's simple one. None knocks."""
    after = {swap: strength(swapped(hand, *swap)) for swap in product(hand, widow)}
    held, best = strength(hand), max(after.values())
    if is_mine:
        kind = "knock" if 200 <= held >= best else "best"
    else:
        habits = USUAL[2 * ((held >= 200) + (held >= 300)) + (best > held)].tolist()
        (kind,) = luck.choices(["knock", "best", "any"], habits)
    swaps = [swap for swap in after if kind == "any" or after[swap] == best]
    return None if kind == "knock" else luck.choice(swaps)


def played_out(turn, move):
    """For each guessed deal: our final hand, the best other, and whether we won."""
    luck, view, results = random.Random(1), turn.view, []
    for *hands, widow in guessed_deals(turn, PLAYOUTS):
        knocked, seat, swap = list(view["knocked"]), turn.seat, move.split()[1:]
        for _ in range(8 * len(hands)):
            if seat not in knocked:
                if swap:
                    hands[seat], widow = swapped(hands[seat], *swap), swapped(widow, *swap[::-1])
                else:
                    knocked.append(seat)
            if len(knocked) == 2:
                break
            seat = (seat + 1) % len(hands)
            swap = next_swap(hands[seat], widow, seat == turn.seat, luck)
        shown = [strength(hand) for hand in hands]
        is_won = shown.index(max(shown)) == turn.seat  # seat 0 deals
        results.append((shown.pop(turn.seat), max(shown), is_won))
    return results


def percent(happenings):
    return 100 * fmean(happenings)


def assert_reads(reason, template, *counted):
    """Each # of the template is a percentage, which must be near the counted one."""
    pattern = re.escape(template).replace(r"\#", r"(?:under |over )?(\d+)%")
    assert (match := re.fullmatch(pattern, reason)), reason
    assert list(map(int, match.groups())) == pytest.approx(counted, abs=SAMPLING)


def test_it_explains_breaking_up_a_three_card_point_of_31():
    """The dealer took a sequence, and left two kings."""
    turn = turn_after("Kd Kc 5d As Ks Ts 3c 6d 9h 2h 3h 4h", ["take-widow"])
    hint = Adviser()(turn)
    best = max(hint.moves, key=lambda valued: valued[1])[0]
    assert re.fullmatch("swap [AT]s K[dc]", best)
    drawing, knocking = played_out(turn, best), played_out(turn, "knock")
    assert_reads(
        hint.reason.partition(". ")[2],
        "It wins # of hands, against # for knocking, because a three-card point of 31 would lose "
        "# of the time. Instead, you then hold a pair of kings, and the third, "
        f"{'Kc' if best.endswith('d') else 'Kd'}, is in the widow. "
        "You end with a tricon # of the time, not #.",
        percent(won for _, _, won in drawing),
        percent(won for _, _, won in knocking),
        percent(not won for _, _, won in knocking),
        percent(mine >= 400 for mine, _, _ in drawing),
        0,
    )
    assert "about as good" in hint.reason
    assert hint.theme == hint.themes["knock"] == "knocking too soon"


def test_it_explains_keeping_a_card_from_the_next_player():
    """The next player took two aces, and giving a third makes our 29 points worthless."""
    turn = turn_after("9c 2d 5h 3s 6d Th Ah Kc Qc As Ad 4h", ["take-widow", "knock"])
    hint = Adviser()(turn)
    best = max(hint.moves, key=lambda valued: valued[1])[0]
    wary, feeding = played_out(turn, best), played_out(turn, "swap Ah 9c")
    assert_reads(
        hint.reason.partition(". ")[2],
        "It wins # of hands, against # for swapping Ah for 9c, because it keeps Ah from the next "
        "player, who took As Ad: a rival ends with a tricon # of the time, not #.",
        percent(won for _, _, won in wary),
        percent(won for _, _, won in feeding),
        percent(rival >= 400 for _, rival, _ in wary),
        percent(rival >= 400 for _, rival, _ in feeding),
    )
    assert hint.themes["swap Ah 9c"] == "feeding rivals"


def test_it_explains_a_draw_that_passes_up_points():
    """Two of a sequence are on the table, and the ace would make 21."""
    turn = turn_after("2c 7h 9s 6h Td 4s 3c 6d Jh 5s Ad 3s", ["keep-hand"])
    hint = Adviser()(turn)
    best = max(hint.moves, key=lambda valued: valued[1])[0]
    drawing, settling = played_out(turn, best), played_out(turn, "swap 6h Ad")
    assert_reads(
        hint.reason.partition(". ")[2],
        "It wins # of hands, against # for swapping 6h for Ad, because you then hold 5s 4s, which "
        "need 3s or 6s for a sequence, and the widow has 3s. You end with a sequence or tricon "
        "# of the time, not #.",
        percent(won for _, _, won in drawing),
        percent(won for _, _, won in settling),
        percent(mine >= 300 for mine, _, _ in drawing),
        percent(mine >= 300 for mine, _, _ in settling),
    )
    assert hint.themes["swap 6h Ad"] == "drawing to a better hand"


def test_when_one_swap_ends_the_hand_its_figures_are_those_of_all_the_hidden_hands():
    turn = turn_after("Qs As 2d Ks 8h 3c 5c 5d 7h Kh Qh 4d", ["take-widow"], max_swaps=1)
    unseen = set(DECK) - {*turn.view["hand"], *turn.view["widow"], "Kh", "Qh", "4d"}
    others = [strength(cards) for cards in combinations(unseen, 3)]
    assert_reads(
        Adviser()(turn).reason.partition(". ")[2],
        "It wins # of hands, against # for swapping 8h for Qs, because it gives you a two-card "
        "point of 21, where the other leaves a two-card point of 20.",
        percent(other <= 121 for other in others),
        0,  # the dealer shows 20, and wins ties
    )


def test_a_draw_to_a_tricon_is_explained_by_its_pair_and_not_by_its_points():
    turn = turn_after("9h 5h 5d 3d 5c 8s Kc Qd 2s 7c 2d 4h", ["take-widow"])
    hint = Adviser()(turn)
    assert "you then hold a pair of fives, and the third, 5" in hint.reason
    assert hint.words["swap 8s 5d"] == "swap 8s for 5d"


def test_the_noise_covers_the_gaps_between_moves_that_are_truly_equal():
    """The clubs and diamonds are mirror images, so taking either king is the same move."""
    turn = turn_after("Kd Kc 5s As Ks Ts 3c 6d 9h 2h 3h 4h", ["take-widow"])
    hints = [Adviser()(turn) for _ in range(10)]
    gaps = [dict(hint.moves)["swap As Kd"] - dict(hint.moves)["swap As Kc"] for hint in hints]
    assert any(gaps)
    assert all(abs(gap) <= hint.noise < 0.032 for gap, hint in zip(gaps, hints, strict=True))


@pytest.mark.slow
def test_every_position_of_a_game_has_its_words():
    adviser, luck = Adviser(), random.Random(1)

    def checking(turn):
        hint = adviser(turn)
        best = max(hint.moves, key=lambda valued: valued[1])[0]
        verb, *cards = re.split("[ -]", best)[: 3 if " " in best else 1]
        assert hint.reason.startswith(f"{verb.capitalize()} {' for '.join(cards)}".strip())
        assert hint.themes.keys() == set(turn.legal) - {best}
        assert all(hint.against(move).endswith(".") for move in turn.legal)
        assert (hint.unit, hint.par) == ("hands", None)
        return best if luck.random() < 0.7 else luck.choice(turn.legal)

    assert gamehost.run("commerce", [checking, "casual", "random"], seed=1).reason == "finished"
