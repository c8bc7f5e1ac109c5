"""Tells topoplan how the script has ended, and what it has left in the runtime properties."""

import atexit
import os
import re
import signal
import sys
import threading
import traceback

from ._channel import FOLDER, PACKAGE, ask
from ._properties import save_all
from .exceptions import NonRecoverableError, RecoverableError

_owner = os.getpid()


def watch():
    sys.excepthook = _report
    atexit.register(_save)
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, _terminate)


def _save():
    # A fork has a copy of the properties, which is out of date.
    if os.getpid() != _owner:
        return
    try:
        save_all()
    except NonRecoverableError as error:
        # It is too late to change the exit code.
        ask("python", "raise", "abort", str(error))


def _terminate(number, frame):
    try:
        _save()
    finally:
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)


def _report(kind, error, trace):
    if os.getpid() != _owner:
        sys.__excepthook__(kind, error, trace)
    elif isinstance(error, RecoverableError):
        ask("python", "raise", "retry", str(error), error.retry_after)
    else:
        sys.stderr.write(_describe(kind, error, trace))
        if isinstance(error, NonRecoverableError):
            ask("python", "raise", "abort", str(error))


def _describe(kind, error, trace):
    """A traceback without this package's frames, which calls the script as the blueprint does."""
    ours = os.path.dirname(PACKAGE) + os.sep
    whole = part = traceback.TracebackException(kind, error, trace)
    while part is not None:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith(ours)]
        part = part.__cause__ or part.__context__
    copy = re.escape(os.path.join(FOLDER, "script", "")) + r"[\w.-]+"
    name = ask("python", "script")
    return re.sub(copy, lambda match: name, "".join(whole.format()))
