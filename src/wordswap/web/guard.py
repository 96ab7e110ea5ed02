"""What every request passes through: who sent it, how large it is, and what a failure may reveal."""

import logging
import traceback
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordswap.web.access import Access

MAX_BODY_BYTES = 2_000_000

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

logger = logging.getLogger("wordswap.web")


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """The one shape of every error."""
    # A message may quote a lone surrogate from the request, which UTF-8 cannot carry.
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status, headers)


class Guard:
    """ASGI middleware. It refuses a request on its headers, before any of the body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received_bytes = 0

        async def receive_within_limit() -> Message:
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            if received_bytes > MAX_BODY_BYTES:
                raise HTTPException(413, f"The body is over the limit of {MAX_BODY_BYTES:,} bytes.")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        try:
            await (self._refusal(scope) or self._app)(scope, receive_within_limit, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            # Where it failed but not its message, which may quote a user's text.
            logger.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            await refusal(500, "The server failed. Its log says where.")(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if not self._access.allows_host(headers.get("host", "")):
            return refusal(403, "This Host is not allowed. Start the server with --allow-host NAME.")
        if "origin" in headers and not self._access.allows_origin(headers["origin"]):
            return refusal(403, "This Origin is not allowed. Start the server with --allow-host NAME.")
        if scope["path"].startswith("/v1/"):
            scheme, _, token = headers.get("authorization", "").partition(" ")
            if not self._access.accepts(token if scheme.lower() == "bearer" else ""):
                message = "Send the server's token, as the header 'Authorization: Bearer TOKEN'."
                return refusal(401, message, {"WWW-Authenticate": "Bearer"})
        return None
