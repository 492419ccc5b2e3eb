"""The rules of Commerce, as `gamehost rules commerce` prints them."""

RULES = """\
Commerce

Three to five players try to make the best hand of three cards. One deck is
shuffled for every hand. Your score is the number of hands that you win.

A hand
  1. Each player gets three cards face down. Three more, the widow, lie face up.
  2. The dealer keeps that hand, or exchanges all of it for the widow.
  3. Starting after the dealer, each in turn swaps one card with the widow, or
     knocks. Once you have knocked, you take no more turns in that hand.
  4. The second knock ends the hand at once, and so does any one player's
     reaching the limit on swaps. All hands are shown, and the best wins.
  A tie goes to the dealer, if the dealer is in it, and otherwise to the tied
  player who sits soonest after the dealer. Play and the deal pass to the next
  seat.

Hands, best first
  tricon             8c 8d 8s   three of a rank; aces are highest
  sequence           9h Th Jh   three in a row in one suit, from A-2-3 up to
                                Q-K-A; K-A-2 is not a sequence
  three-card point   As Js 4s   three of a suit, added up: here 25
  two-card point     Kd 9d 5c   two of a suit, added up: here 19
  nothing            Qc Qh 7s   three suits, even with a pair; all are equal
  In a point an ace counts 11 and a picture card 10. Any three-card point beats
  any two-card point.

Moves (a card is rank then suit: Ah, Td, 2c)
  keep-hand, take-widow   the dealer's choice
  swap 5c Ad              leave your 5c, and take the widow's Ad
  knock                   stay with the cards you have
"""
