"""A terminal's colours as CSS, kept readable on a light page and on a dark one."""

from functools import lru_cache

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style
from rich.terminal_theme import MONOKAI

from gamehost.widgets.layout import ACCENT, FAINT

_THEMED = {Style.parse(ACCENT).color: "var(--accent)", Style.parse(FAINT).color: "var(--faint)"}
_BLACK, _WHITE = ColorTriplet(0, 0, 0), ColorTriplet(255, 255, 255)
# Of each scheme's backgrounds, the one nearest to grey: the guest's page, and the default felt.
_LIGHT, _DARK = ColorTriplet(0xF5, 0xF3, 0xEE), ColorTriplet(0x2D, 0x4A, 0x63)
_LEAST_CONTRAST = 4.5  # WCAG's, for text


@lru_cache(maxsize=1024)
def text_colour(style: Style) -> str:
    """One that came with a background is left as its author chose it."""
    colour = style.color
    if style.reverse:
        return "var(--page)"
    if colour is None or colour.is_default:
        return "var(--faint)" if style.dim else ""
    if background(style) or colour in _THEMED:
        return _css(colour)
    own = colour.get_truecolor(MONOKAI)
    return f"light-dark({_readable(own, _LIGHT, _BLACK)},{_readable(own, _DARK, _WHITE)})"


@lru_cache(maxsize=1024)
def background(style: Style | None) -> str:
    """The colour behind text of this style, if any."""
    if style and style.reverse:
        return _css(style.color) or "var(--ink)"
    return _css(style.bgcolor if style else None)


def _css(colour: Color | None) -> str:
    if colour is None or colour.is_default:
        return ""
    return _THEMED.get(colour) or colour.get_truecolor(MONOKAI).hex


def _readable(colour: ColorTriplet, behind: ColorTriplet, towards: ColorTriplet) -> str:
    blends = (blend_rgb(colour, towards, step / 20) for step in range(21))
    return next(blend for blend in blends if _contrast(blend, behind) >= _LEAST_CONTRAST).hex


def _contrast(*pair: ColorTriplet) -> float:
    darker, lighter = sorted(map(_luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: ColorTriplet) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
