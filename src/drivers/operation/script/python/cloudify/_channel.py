"""Calls to topoplan, made through the private folder exactly as the ctx command makes them."""

import itertools
import json
import os

from .exceptions import NonRecoverableError

PACKAGE = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.dirname(os.path.dirname(PACKAGE))

_serials = itertools.count()


class Refusal(NonRecoverableError):
    """topoplan did not carry a call out."""


def encode(value):
    return json.dumps(value, allow_nan=False)


def ask(*args):
    return json.loads(ask_bytes(*args, options=["-j"]).decode("utf-8"))


def ask_bytes(*args, options=()):
    return send(list(options) + ["@" + encode(arg) for arg in args])


def send(words):
    # Longer than any process id, by which the command names its calls, and unique among threads.
    number = "1{:010d}{}".format(os.getpid(), next(_serials))
    call = os.path.join(FOLDER, "call." + number)
    _require_service()
    os.mkfifo(call + ".reply")
    with open(call + ".reply", "r+b", buffering=0) as reply:
        _share(reply)
        _require_service()
        with open(call, "wb") as request:
            _share(request)
            request.write(b"".join(os.fsencode(word) + b"\0" for word in [_directory()] + words))
        with open(os.path.join(FOLDER, "requests"), "r+b", buffering=0) as requests:
            requests.write(number.encode("ascii") + b"\n")
        answer = reply.readline().strip()

    if answer == b"silent":
        return b""
    if answer not in (b"print", b"fail"):
        raise Refusal("the operation has ended")
    with open(call, "rb") as file:
        output = file.read()
    os.unlink(call)
    if answer == b"fail":
        raise Refusal(output.decode("utf-8", "replace").strip())
    return output


def _share(file):
    """Lets a call made under sudo be answered. The folder is private, so this exposes nothing."""
    os.fchmod(file.fileno(), 0o666)


def _directory():
    try:
        return os.getcwd()
    except FileNotFoundError:
        return "/"


def _require_service():
    try:
        is_serving = os.path.getsize(os.path.join(FOLDER, "serving")) > 0
    except OSError:
        is_serving = False
    if not is_serving:
        raise Refusal("the operation has ended")
