"""The sentences for events. All the rest is the default screen."""

from rich.text import Text

from gamehost import Event
from gamehost.widgets import Screen, heading


class Sentences(Screen):
    background = "#005f00"
    intro = (
        "Bid how many tricks you will take, then take them with your partner. Spades are trumps."
    )

    def describe(self, event: Event) -> str | Text | None:
        match event:
            case {"type": "deal", "hand_number": number}:
                return heading(f"Hand {number}")
            case {"type": "bid", "seat": seat, "tricks": tricks}:
                return f"{self.names[seat]} bid {tricks or 'nil'}."
            case {"type": "play", "seat": seat, "card": card, "leads": leads}:
                return f"{self.names[seat]} {'led' if leads else 'played'} {self.spell(card)}."
            case {"type": "trick", "seat": seat, "card": card}:
                return f"{self.names[seat]} took the trick with {self.spell(card)}."
            case {"type": "nil", "seat": seat, "points": points}:
                return f"{self.names[seat]} {'made' if points > 0 else 'missed'} nil: {points:+}."
            case {"type": "contract", "bid": bid, "took": took, "points": points}:
                return f"{self._side(event)} bid {bid} and took {took}: {points:+}."
            case {"type": "bags", "points": points}:
                return f"{self._side(event)} reached ten bags: {points:+}."
        return None

    def _side(self, event: Event) -> str:
        seats = sorted(event["seats"], key=lambda seat: seat != self.seat)
        return " and ".join(self.names[seat] for seat in seats)
