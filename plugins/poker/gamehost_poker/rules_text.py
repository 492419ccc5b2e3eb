"""The rules of poker, as `gamehost rules poker` prints them."""

RULES = """\
Five-card draw poker

Two players, one deck shuffled for every hand, whole dollars. Your score is what
you have won or lost. The game ends when a player is broke, or after the agreed
number of hands.

A hand
  1. The higher card of a cut deals first, aces high. Then the deal alternates.
  2. Both ante. If one is short of the ante, both put in that smaller amount.
  3. Each gets five cards, and there is a round of betting.
  4. The draw: each may throw up to five cards and get new ones in their places.
     Your opponent sees how many you drew, but not which.
  5. A second round of betting, then the showdown. The better hand takes the pot
     and equal hands split it. After a fold, no cards are shown.
  The player who did not deal acts first in both rounds and in the draw.

Betting
  With nothing to call, check or bet. Facing a wager, fold, call or raise; you
  may raise after checking. A round allows one bet and three raises.
  The most you can wager is the smallest of the limit, your stack after calling
  and your opponent's stack. The least is the round's previous wager, or $1. If
  the most is below that, it is the only size. A round is skipped when either
  stack is empty, but the draw still takes place.

Stakes
  Every so many hands the players are offered a doubled limit. It takes both to
  accept. The limit doubles twice at most, and the ante stays as it is.

Hands, best first (suits never rank)
  straight flush    9h 8h 7h 6h 5h
  four of a kind    Qc Qd Qh Qs 3d
  full house        8c 8d 8s Kh Ks
  flush             Ad Jd 8d 4d 2d
  straight          Tc 9d 8s 7h 6c   A-2-3-4-5 is the lowest
  three of a kind   7c 7h 7s Kd 2c
  two pair          Jh Js 4c 4d Ac
  pair              Tc Th As 7d 3h
  high card         Ks Jd 8c 5h 3s
  Within a kind the higher ranks win, and then the highest side cards.

Moves (a card is rank then suit: Ah, Td, 2c)
  check, bet 5           with nothing to call
  fold, call, raise 5    facing a wager; 'raise 5' is a call and $5 more
  stand, draw 7d 3h      in the draw: keep all, or name the cards to throw
  decline, accept        when higher stakes are offered
"""
