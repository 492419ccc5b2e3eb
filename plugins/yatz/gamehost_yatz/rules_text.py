"""The rules of Yatz, as `gamehost rules yatz` prints them."""

RULES = """\
Yatz

One to six players fill scorecards with five dice. Your score is your total.

A turn
  All five dice are rolled. You may reroll any of them, twice at most. Then, or
  sooner, you write the dice into one open slot: as zero, if they do not fit it.
  A player whose thirteen slots are all filled is skipped, and the game ends
  when every card is full.

Slots
   1-6  ones, twos, threes,    the sum of that face; 63 or more in these six
        fours, fives, sixes    together earns a bonus of 35
    7   three-kind             the sum of all dice, with three or more alike
    8   four-kind              the sum of all dice, with four or more alike
    9   full-house             25, for three of one face and two of another
   10   small-straight         30, for four faces in a row
   11   large-straight         40, for five in a row
   12   yatz                   50, for five alike
   13   chance                 the sum of all dice

Five alike again
  With rules=yatz, the default: while the yatz slot holds 50 or more, five alike
  may be scored there again for 50 more. That fills no slot, so you get one more
  turn. A zero there closes it for good. Five alike is not a full house.
  With rules=official: once the yatz slot is filled, five alike earns 100 extra
  if that slot holds 50. Either way, the dice must go in their own face's upper
  slot if it is open. If not, they go in any open lower slot, where a full house
  and the straights pay in full. Failing that, they are a zero in an upper slot.

Moves
  reroll 1 3 5    roll the first, third and fifth dice again
  score chance    write the dice into a slot, by its name or its number
"""
