"""Something to read, as HTML: sentences wrap, and pictures are drawn as boards."""

from itertools import starmap

from rich.console import Group, RenderableType
from rich.text import Text

from gamehost.terminal.html.board import board_html
from gamehost.terminal.html.text import span, text_html
from gamehost.terminal.toolkit.canvas import rows_of
from gamehost.terminal.toolkit.pages import Prose, unwrapped, with_headings
from gamehost.widgets.layout import CONSOLE, as_text


def page_html(body: RenderableType, width: int = 80) -> str:
    """A picture is drawn in `width` columns at most."""
    if isinstance(body, Group):
        return "".join(page_html(part, width) for part in body.renderables)
    if isinstance(body, Prose):
        return "".join(starmap(_paragraph, with_headings(unwrapped(body.lines))))
    if isinstance(body, Text | str) and "  " not in str(body) and "│" not in str(body):
        return f"<p>{text_html(as_text(body))}</p>"
    width = max(min(CONSOLE.measure(body).maximum, width), 1)
    rows = rows_of(body, width)
    shape = f"aspect-ratio:{width}/{2 * len(rows)};max-width:{0.7 * width:.0f}em"
    return f'<figure style="{shape}">{"".join(board_html(rows))}</figure>'


def _paragraph(line: str, is_heading: bool) -> str:
    if "  " in line.strip():
        return f'<p class="columns">{span(line)}</p>'
    return f'<p class="{"heading" * is_heading}">{span(line.strip())}</p>'
