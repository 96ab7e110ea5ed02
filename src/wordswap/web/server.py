"""Start the server: listen on an address, load the methods, run the application."""

import os
import socket
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from wordswap.errors import InputError
from wordswap.settings import TRAINED_METHODS, resolve_settings
from wordswap.substituter import Substituter


def listen(address: str, port: int) -> socket.socket:
    """Bind before the model loads, so that a port in use is reported at once. Port 0 takes a free one."""
    try:
        family, _, protocol, _, endpoint = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(endpoint[:2], family=family)
    except OSError as error:
        reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on {address}, port {port}: {reason}.") from error
    # asyncio turns off Nagle's delay, 40 ms a response, only on sockets that name their protocol.
    return socket.socket(family, socket.SOCK_STREAM, protocol, listener.detach())


def load_methods(
    methods: Sequence[str], model: str | None, device: str | None, precision: str | None, threads: int | None
) -> dict[str, Substituter]:
    """Those named, or else all that the model runs without an extra. They share one encoder."""
    if not methods:
        is_trained = resolve_settings(model=model).method in TRAINED_METHODS
        methods = (*TRAINED_METHODS, "concat") if is_trained else ("concat",)
    substituters = {method: Substituter.load(method, model, device, precision, threads) for method in methods}
    for swap in substituters.values():
        swap.suggest("The first call is slow.", "slow")
    return substituters


def http_server(app: FastAPI) -> uvicorn.Server:
    # No access log: a survey's links are its only secrets.
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, ws="none"))
