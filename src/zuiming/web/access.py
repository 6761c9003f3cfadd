"""Who may use the server."""

import hmac
import ipaddress
import re
from dataclasses import dataclass, field
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from zuiming.errors import InputError

SHORTEST_TOKEN = 16

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9.]+))(?::\d{1,5})?")


@dataclass(frozen=True)
class Access:
    """The rules for a server that listens on `host`."""

    host: str
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise InputError(
                f"other machines can reach {self.host or 'that address'}, so the server needs a token: "
                f"set ZUIMING_TOKEN to {SHORTEST_TOKEN} or more random characters"
            )
        if self.token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", self.token):
            raise InputError(f"the token must be {SHORTEST_TOKEN} or more ASCII characters, without spaces")

    def check(self, path: str, headers: Headers) -> None:
        if is_loopback(self.host):
            _check_local(headers)
        # The page's own files hold no case, and have to load before it can ask for the token.
        if self.token is not None and path.startswith("/v1/"):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), self.token.encode()):
                raise HTTPException(HTTPStatus.UNAUTHORIZED, "send the server's token as Authorization: Bearer TOKEN")


def is_loopback(host: str) -> bool:
    if host in ("localhost", "127.0.0.1"):
        return True
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _check_local(headers: Headers) -> None:
    """A web site can point its own name at this machine, or make the user's browser post to it."""
    host = headers.get("host", "").lower()
    named = _HOST.fullmatch(host)
    if named is None or not is_loopback(named["v6"] or named["name"]):
        raise HTTPException(HTTPStatus.FORBIDDEN, "this server answers only to localhost or a loopback address")
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        raise HTTPException(HTTPStatus.FORBIDDEN, "requests from other sites' pages are refused")
