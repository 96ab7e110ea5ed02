"""Who may reach the server."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from wordswap.errors import InputError

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
EVERY_ADDRESS = frozenset({"0.0.0.0", "::"})
_TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]{16,}")


@dataclass(frozen=True)
class Access:
    """The names that a request may call the server by, and the token that the API asks for."""

    hosts: frozenset[str] = LOOPBACK_NAMES
    token: str | None = None

    @classmethod
    def for_address(cls, address: str, allowed: Iterable[str] = (), token: str | None = None) -> "Access":
        """A server that others can reach, directly or through a proxy, always gets a token."""
        names = {_given_name(name) for name in (address, *allowed)}
        if token is not None and not _TOKEN.fullmatch(token):
            raise InputError("The token must be at least 16 characters: letters, digits and . _ ~ + / = -")
        if token is None and not names <= LOOPBACK_NAMES:
            token = secrets.token_urlsafe(24)
        return cls(LOOPBACK_NAMES | (names - EVERY_ADDRESS), token)

    def allows_host(self, header: str) -> bool:
        return _host_name(f"//{header}") in self.hosts

    def allows_origin(self, header: str) -> bool:
        return _host_name(header) in self.hosts

    def accepts(self, token: str) -> bool:
        return self.token is None or secrets.compare_digest(token.encode(), self.token.encode())


def url_for(address: str, port: int) -> str:
    """Where a browser on this machine finds the server."""
    host = "localhost" if address in EVERY_ADDRESS else f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}"


def _host_name(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None


def _given_name(given: str) -> str:
    """The host in a name, an address or a URL, with or without a port."""
    is_bare_ipv6 = given.count(":") > 1 and not set(given) & set("[/")
    name = given.lower() if is_bare_ipv6 else _host_name(given) or _host_name(f"//{given}")
    if not name or "*" in name:
        raise InputError(f"{given!r} is not a host name or an address. Give each name in full.")
    return name
