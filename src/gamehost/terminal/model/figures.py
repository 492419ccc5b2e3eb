"""Losses and luck as people read them: to a tenth, or finer where they are small."""

from collections.abc import Sequence

from gamehost.coach.candidates import Measure

BARS = "▁▂▃▄▅▆▇█"
NOTABLE_SHARE = 0.1  # of a loss


def figure(value: float) -> str:
    digits = 1 if abs(value) >= 1 else 2 if abs(value) >= 0.01 else 3
    return f"{value:z,.{digits}f}".rstrip("0").removesuffix(".")


def signed(value: float) -> str:
    text = figure(value)
    return text if value < 0 or text == "0" else f"+{text}"


def worth(value: float, measure: Measure) -> str:
    """A value or a loss, with no word for its unit."""
    if measure.is_chance:
        return f"{value:z,.1%}".replace(".0%", "%")
    if measure.unit == "dollars":
        return f"{'-' * (round(value, 2) < 0)}${abs(value):,.2f}".removesuffix(".00")
    return figure(value)


def amount(value: float, measure: Measure) -> str:
    text, unit = worth(value, measure), measure.unit
    if measure.is_chance or unit == "dollars":
        return text
    return f"{text} {unit.removesuffix('s') if text == '1' else unit}".rstrip()


def cost_words(loss: float, measure: Measure) -> str:
    """What a move did, as in "lost 4 points"."""
    size = amount(loss, measure)
    return f"gave {size} less {measure.name}" if measure.is_chance else f"lost {size}"


def excuse_words(excused: float, loss: float, measure: Measure) -> str:
    """Why there can be a loss and no mistake. Nothing, if little of the loss is excused."""
    size = worth(excused, measure)
    if size == worth(0, measure) or excused < NOTABLE_SHARE * loss:
        return ""
    part = "That loss" if size == worth(loss, measure) else f"Of that loss, {size}"
    return f"{part} is no mistake: the moves were sound, or too close to the best to call."


def sparkline(values: Sequence[float]) -> str:
    if len(values) < 2:
        return ""
    low, span = min(values), max(values) - min(values)
    return "".join(BARS[round((value - low) / span * 7) if span else 3] for value in values)
