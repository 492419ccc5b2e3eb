"""Decisions a second: uniformly random legal moves from a Python loop.

Every decision produces the mover's observation and legal moves. Setting up each game and all
chance outcomes are timed too, but do not count as decisions.
"""

from collections.abc import Callable
from functools import partial
from random import choice, randrange
from time import process_time

import pokerkit
import pyspiel
import rlcard

from benchmarks.speed.ratios import report_ratio
from benchmarks.speed.stepping import ours

SECONDS_A_ROUND = 0.5
OneGame = Callable[[], int]  # plays a game, and counts its decisions


def rate(one_game: OneGame, seconds: float = SECONDS_A_ROUND) -> float:
    decisions, start = 0, process_time()
    while (elapsed := process_time() - start) < seconds:
        decisions += sum(one_game() for _ in range(10))
    return decisions / elapsed


def open_spiel_cards(game: pyspiel.Game, observe: Callable[..., object]) -> int:
    """Every card is as likely as the next, so `chance_outcomes` is not needed."""
    state, decisions = game.new_initial_state(), 0
    terminal = int(pyspiel.PlayerId.TERMINAL)
    while (player := state.current_player()) != terminal:
        if player >= 0:
            observe(state, player)
            decisions += 1
        state.apply_action(choice(state.legal_actions()))
    return decisions


def open_spiel_yacht(game: pyspiel.Game, observe: Callable[..., object]) -> int:
    """An action under 32 is a mask of dice to reroll, and a roll is one number in base 6."""
    state, decisions, rolling = game.new_initial_state(), 0, 5
    terminal = int(pyspiel.PlayerId.TERMINAL)
    while (player := state.current_player()) != terminal:
        if player < 0:
            state.apply_action(randrange(6**rolling))
            continue
        observe(state, player)
        action = choice(state.legal_actions())
        state.apply_action(action)
        rolling = action.bit_count() if action < 32 else 5
        decisions += 1
    return decisions


def at_its_fastest(loop: Callable[..., int], name: str) -> OneGame:
    """The OpenSpiel game, with whichever of its forms of observation is quickest."""
    game = pyspiel.load_game(name)
    forms = ("observation_string", "observation_tensor", "information_state_string")
    ways = [
        partial(loop, game, getattr(pyspiel.State, form))
        for form in forms
        if getattr(game.get_type(), f"provides_{form}")
    ]
    return max(ways, key=lambda way: rate(way, 0.3))


class FiveCardDraw(pokerkit.FixedLimitDeuceToSevenLowballTripleDraw):  # type: ignore[misc]
    """PokerKit's limit draw game, ranked high. The caller cuts it down to one draw."""

    hand_types = (pokerkit.StandardHighHand,)


def poker_kit() -> OneGame:
    game = FiveCardDraw(tuple(pokerkit.Automation), True, 5, (1, 2), 10, 10)
    game.streets = game.streets[:2]

    def one_hand() -> int:
        state, decisions = game(200, 2), 0
        while state.status:
            drawer = state.stand_patter_or_discarder_index
            hand = tuple(state.hole_cards[state.actor_index if drawer is None else drawer])
            tuple(state.stacks), tuple(state.bets), state.total_pot_amount
            if drawer is not None:
                state.stand_pat_or_discard([card for card in hand if randrange(2)])
            else:
                moves = [state.check_or_call]
                if state.checking_or_calling_amount:
                    moves.append(state.fold)
                if state.can_complete_bet_or_raise_to():
                    moves.append(state.complete_bet_or_raise_to)
                choice(moves)()
            decisions += 1
        return decisions

    return one_hand


def rl_card() -> OneGame:
    """Its game object, which is quicker than its environment."""
    game = rlcard.make("limit-holdem").game

    def one_hand() -> int:
        (state, _), decisions = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(choice(state["legal_actions"]))
            decisions += 1
        game.get_payoffs()
        return decisions

    return one_hand


def report() -> None:
    hold_em = at_its_fastest(open_spiel_cards, pyspiel.hulh_game_string("fcpa"))
    yacht = [at_its_fastest(open_spiel_yacht, f"yacht(players={seats})") for seats in (1, 2)]
    gin_rummy = at_its_fastest(open_spiel_cards, "gin_rummy")
    poker = partial(ours, "poker")
    print("Decisions a CPU second: gamehost, its peer, and the ratio")
    for title, our_game, their_game, target in [
        ("poker : OpenSpiel limit hold'em", poker, hold_em, "at least 1"),
        ("Yatz : OpenSpiel yacht, one seat", partial(ours, "yatz", 1), yacht[0], "at least 0.6"),
        ("Yatz : OpenSpiel yacht, two seats", partial(ours, "yatz", 2), yacht[1], "at least 0.6"),
        ("Commerce : OpenSpiel gin_rummy", partial(ours, "commerce"), gin_rummy, "at least 4"),
        ("poker : PokerKit five-card draw", poker, poker_kit(), ""),
        ("poker : RLCard limit hold'em", poker, rl_card(), ""),
    ]:
        report_ratio(title, partial(rate, our_game), partial(rate, their_game), target)
