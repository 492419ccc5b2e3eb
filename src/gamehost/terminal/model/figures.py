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


def amount(value: float, unit: str) -> str:
    text = figure(value)
    if unit == "dollars":
        return f"{'-' * (round(value, 2) < 0)}${abs(value):,.2f}".removesuffix(".00")
    return f"{text} {unit.removesuffix('s') if text == '1' else unit}".rstrip()


def worth(value: float, measure: Measure) -> str:
    """One move's value or loss, with no word for its unit."""
    if measure.is_chance:
        return f"{value:z.1%}".replace(".0%", "%")
    return amount(value, measure.unit if measure.unit == "dollars" else "")


def cost_words(loss: float, measure: Measure) -> str:
    """What a move did, as in "lost 4 points"."""
    if measure.is_chance:
        return f"gave {worth(loss, measure)} less {measure.name}"
    return f"lost {amount(loss, measure.unit)}"


def excuse_words(excused: float, loss: float) -> str:
    """Why there can be a loss and no mistake. Nothing, if little of the loss is excused."""
    if figure(excused) == "0" or excused < NOTABLE_SHARE * loss:
        return ""
    part = "That loss" if figure(excused) == figure(loss) else f"Of that loss, {figure(excused)}"
    return f"{part} is no mistake: the moves were sound, or too close to the best to call."


def sparkline(values: Sequence[float]) -> str:
    if len(values) < 2:
        return ""
    low, span = min(values), max(values) - min(values)
    return "".join(BARS[round((value - low) / span * 7) if span else 3] for value in values)
