"""Perfect solitaire play, from tables that `python -m gamehost_yatz.expert.solve` builds."""
