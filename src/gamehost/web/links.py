"""The addresses of a table's page, and which pages may use its socket."""

import re
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from gamehost.core.errors import UsageError
from gamehost.core.text import quoted

_USUAL_PORTS = {"http": 80, "https": 443}


def parse_public_url(text: str) -> str:
    """As a browser would spell it, with no slash at the end."""
    try:
        parts = urlsplit(text.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        extras = parts.query or parts.fragment or "@" in parts.netloc
        if parts.scheme not in _USUAL_PORTS or extras or not re.fullmatch(r"[\w.:-]+", host):
            raise ValueError
    except ValueError:
        example = "https://example.com/table"
        raise UsageError(f"--public-url takes one such as {example}, not {quoted(text)}.") from None
    return origin_of(parts.scheme, host, port) + quote(parts.path.rstrip("/"), "/%~:@")


def origin_of(scheme: str, host: str, port: int | None) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" + (f":{port}" if port not in (None, _USUAL_PORTS[scheme]) else "")


def is_own_page(origin: str, asked_host: str, public_url: str | None) -> bool:
    """Any site can point a name of its own at this computer, so an unknown name is refused."""
    if public_url and f"{public_url}/".startswith(f"{origin}/") and origin.count("/") == 2:
        return True
    try:
        name = urlsplit(origin).hostname or ""
        return origin == f"http://{asked_host}" and bool(name == "localhost" or ip_address(name))
    except ValueError:
        return False
