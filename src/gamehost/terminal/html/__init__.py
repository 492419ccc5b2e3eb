"""A game's screen as HTML, for a guest's browser and for a league's site."""
