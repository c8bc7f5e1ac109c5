"""The operation in hand. One process serves one operation, so all its threads share this."""

import contextlib

from ._channel import ask
from .context import CloudifyContext


class NotInContext(RuntimeError):
    pass


class _MissingInput(KeyError, AttributeError):
    """Cloudify raises the first, and Python's own protocols expect the second."""


class CtxParameters(dict):
    def __getattr__(self, name):
        if name not in self:
            raise _MissingInput(name)
        return self[name]

    def _get_current_object(self):
        return self


class _CurrentContext:
    def get_ctx(self):
        return ctx

    def get_parameters(self):
        return ctx_parameters

    def set(self, context, parameters=None):
        """Scripts call this to hand ctx to a thread, which has it already."""
        if context is not ctx:
            raise NotInContext("topoplan cannot put another object in the place of ctx.")

    @contextlib.contextmanager
    def push(self, context, parameters=None):
        self.set(context, parameters)
        yield self

    def clear(self):
        pass


ctx = CloudifyContext()
ctx_parameters = CtxParameters(ask("python", "inputs"))
current_ctx = _CurrentContext()
