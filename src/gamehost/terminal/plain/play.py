"""Playing line by line, in words: for pipes, dumb terminals and screen readers."""

from collections.abc import Sequence
from functools import partial

from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.text import words
from gamehost.hosting.leaving import leave_if_asked
from gamehost.registry.listings import full_rules
from gamehost.terminal.model.advice import candidate_lines, hint_words, move_meant
from gamehost.terminal.model.known_game import KnownGame
from gamehost.terminal.model.phrases import TOO_EARLY, result_words, talk_in
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.plain.dialogue import Dialogue
from gamehost.widgets.screen import default_board

_MOST_SPELLED_OUT = 13  # moves with one verb
_BLANK_LINES = 100  # enough to push a hand off the screen
_HELP = """\
Type a move and press Enter. You can also type:
  moves   every move that you can make now
  look    the position again
  hint    the best move, if the game gives hints; ok then plays it.
          hint MOVE judges yours, and candidates lists the best few
  rules   the rules
  talk    table talk off and on
  quit    leave"""


def play_plainly(dialogue: Dialogue, settings: Settings, game: KnownGame) -> None:
    names = ", ".join(map(game.first_feed().name, range(len(game.info.players))))
    if teams := game.info.teams:
        names = " against ".join(" and ".join(map(game.first_feed().name, side)) for side in teams)
    help_note = "" if game.link.is_watching else " Type help for help."
    dialogue.say(f"{game.info.title}. Players: {names}.{help_note}")
    feed, holder, awaited = game.first_feed(), None, None
    while game.outcome is None:
        feed.talk = settings.now.talk
        if game.was_spoken_to() and feed.talk and settings.now.sound:
            dialogue.ring()
        if holder or not game.has_secrets:
            dialogue.tell(feed)
        if (person := game.person_to_move()) is None:
            turn = game.position.turn
            if turn is not None and turn != awaited and not game.info.players[turn].is_bot:
                dialogue.say(f"Waiting for {feed.name(turn)}.")
                awaited = turn
            if game.link.say and turn == awaited:
                dialogue.talk_meanwhile(partial(game.link.say, feed.seat), game.link.has_message)
            game.link.wait()
            game.collect_move()
            continue
        person.talk = settings.now.talk
        if game.has_secrets and person is not holder:
            _pass_to(dialogue, person.name(person.seat))
        elif person is not feed:  # it has all been said already
            person.catch_up()
            person.mark_read()
        if awaited is not None and settings.now.sound:
            dialogue.ring()
        feed, holder, awaited = person, person, None
        _take_turn(dialogue, settings, game, person)
        game.collect_move()
    dialogue.say(position_words(game, feed))


def position_words(game: KnownGame, feed: SeatFeed) -> str:
    """The seat's news, how things stand, and then its moves or the result."""
    if game.outcome:
        return f"{feed.retell()}\n{result_words(feed, game.outcome)} {game.series()}".rstrip()
    news, legal = feed.take_lines(), game.position.legal
    feed.offer(legal)
    return "\n".join(
        [*news, feed.retell(), f"Moves: {moves_in_brief(legal, game.position.forms)}."]
    )


def _help(game: KnownGame) -> str:
    saved = "; gamehost play --resume goes on from here" * game.info.is_saved
    return _HELP + saved + "\n  say ... talk to the table" * bool(game.link.say)


def _pass_to(dialogue: Dialogue, name: str) -> None:
    if dialogue.is_live:
        dialogue.mark_early()
        prompt = f"Pass to {name}, then press Enter."
        dialogue.ask("\n" * _BLANK_LINES + prompt)
        while dialogue.was_early:
            dialogue.ask(prompt)
    else:
        dialogue.say(f"Pass to {name}.")


def _take_turn(dialogue: Dialogue, settings: Settings, game: KnownGame, person: SeatFeed) -> None:
    legal, forms = game.position.legal, game.position.forms
    position = position_words(game, person)
    if not person.screen.is_same_turn:
        dialogue.mark_early()
    dialogue.say(position)
    name, hinted = person.name(person.seat), ""
    prompt = "Your move:" if name == "You" else f"{name}, your move:"
    while True:
        text = dialogue.ask(prompt, game.link.has_message if game.link.say else None)
        word = "a move" if text in legal else text.lower()
        leave_if_asked(word)
        try:
            match word:
                case "":
                    pass
                case "help" | "?":
                    dialogue.say(_help(game))
                case "moves":
                    dialogue.say(", ".join([*forms, *legal]))
                case "look":
                    dialogue.say(person.retell())
                case "rules":
                    dialogue.say(full_rules(game.info.game))
                case _ if (verb := word.partition(" ")[0]) in ("hint", "candidates"):
                    hint = game.hint()
                    hinted, own = hint.moves[0][0], move_meant(hint, text[len(verb) :])
                    lines = [f"{hint_words(hint, own)} Type ok to play it."]
                    dialogue.say("\n".join(lines if verb == "hint" else candidate_lines(hint, own)))
                case "talk":
                    settings.change(talk=not settings.now.talk)
                    dialogue.say(f"Table talk is {'on' if settings.now.talk else 'off'}.")
                case _ if game.link.say and (talk := talk_in(text, legal)):
                    game.link.say(person.seat, talk)
                case _ if dialogue.was_early and game.has_played:  # a first move is no doubled one
                    raise IllegalMove(TOO_EARLY)
                case "ok" if hinted:
                    return game.play(hinted)
                case _:
                    return _play(game, person, text)
        except (IllegalMove, NoHint) as refusal:
            dialogue.say(str(refusal))
        if game.has_news():
            return None
        if game.was_spoken_to() and settings.now.talk and settings.now.sound:
            dialogue.ring()
        dialogue.tell(person)  # any table talk


def _play(game: KnownGame, person: SeatFeed, text: str) -> None:
    """Cards or dice that the default screen would mark may be typed in any order."""
    try:
        game.play(text)
    except IllegalMove:
        legal, board = game.position.legal, default_board(person.screen)
        person.ask(lambda screen: board.locate(legal))
        typed = sorted(words(text))
        moves = [move for move in legal if sorted(words(move)) == typed]
        if not (board.picker and len(moves) == 1):
            raise
        game.play(moves[0])


def moves_in_brief(legal: Sequence[str], forms: Sequence[str]) -> str:
    if forms:
        return ", ".join(forms)
    by_verb: dict[str, list[str]] = {}
    for move in legal:
        by_verb.setdefault(move.partition(" ")[0], []).append(move)
    parts = [_one_verb_in_brief(verb, moves) for verb, moves in by_verb.items()]
    return ", ".join(parts[:20]) + (" and more; type moves for all" if len(parts) > 20 else "")


def _one_verb_in_brief(verb: str, moves: list[str]) -> str:
    first = moves[0].removeprefix(f"{verb} ")
    if len(moves) > 3 and first.isdecimal():
        numbers = range(int(first), int(first) + len(moves))
        if moves == [f"{verb} {number}" for number in numbers]:
            return f"{moves[0]} to {moves[-1]}"
    if len(moves) <= _MOST_SPELLED_OUT:
        return ", ".join(moves)
    return f"{moves[0]}, {moves[-1]} and {len(moves) - 2} more like them"
