"""The ctx object."""

import logging
import os
import shlex

from ._channel import Refusal, ask, ask_bytes, send
from ._parties import Capabilities, Part, Party
from ._properties import save_all
from .constants import DEPLOYMENT, NODE_INSTANCE, RELATIONSHIP_INSTANCE
from .exceptions import HttpException, NonRecoverableError


class _Deployment(Part):
    _facts = ("id", "display_name", "tenant_name")


class _Blueprint(Part):
    _facts = ("id",)


class _Operation(Part):
    _facts = ("name", "retry_number", "max_retries", "relationship")

    def retry(self, message=None, retry_after=None):
        ask("operation", "retry", _text(message), retry_after)


class _LogHandler(logging.Handler):
    _levels = ((logging.ERROR, "error"), (logging.WARNING, "warning"), (logging.INFO, "info"))

    def emit(self, record):
        level = next((name for least, name in self._levels if record.levelno >= least), "debug")
        try:
            ask("logger", level, self.format(record))
        except Exception:
            self.handleError(record)


class CloudifyContext(Part):
    _facts = (
        "type",
        "workflow_id",
        "execution_id",
        "task_id",
        "tenant_name",
        "timeout",
        "timeout_recoverable",
    )
    _is_evaluated = False

    def __init__(self):
        super().__init__()
        self._own, self._source, self._target = Party(), Party("source"), Party("target")
        self.deployment = _Deployment("deployment")
        self.blueprint = _Blueprint("blueprint")
        self.operation = _Operation("operation")
        self.capabilities = Capabilities()
        self.logger = logging.getLogger("ctx")
        self.logger.setLevel(logging.DEBUG)
        self.logger.propagate = False
        self.logger.addHandler(_LogHandler())

    @property
    def node(self):
        return self._only_in(NODE_INSTANCE, "node", self._own.node)

    @property
    def instance(self):
        return self._only_in(NODE_INSTANCE, "instance", self._own.instance)

    @property
    def source(self):
        return self._only_in(RELATIONSHIP_INSTANCE, "source", self._source)

    @property
    def target(self):
        return self._only_in(RELATIONSHIP_INSTANCE, "target", self._target)

    def _only_in(self, kind, name, part):
        if self.type != kind:
            raise NonRecoverableError("A {} operation has no ctx.{}.".format(self.type, name))
        return part

    def __call__(self, command):
        """Takes what would follow `ctx` in a shell, and gives what that would print."""
        save_all()
        return send(shlex.split(command)).decode("utf-8", "replace")

    def get_resource(self, resource_path):
        return _fetch("get_resource", resource_path)

    def get_resource_and_render(self, resource_path, template_variables=None):
        save_all()
        return _fetch("get_resource_and_render", resource_path, variables=template_variables)

    def download_resource(self, resource_path, target_path=None):
        return os.fsdecode(_fetch("download_resource", resource_path, target_path))

    def download_resource_and_render(self, resource_path, target_path=None, template_variables=None):
        save_all()
        method = "download_resource_and_render"
        return os.fsdecode(_fetch(method, resource_path, target_path, template_variables))

    def download_directory(self, directory_path, target_path=None):
        return os.fsdecode(_fetch("download_directory", directory_path, target_path))

    def send_event(self, event):
        self.logger.info("%s", event)

    def returns(self, value):
        try:
            ask("returns", value)
        except (TypeError, ValueError):
            # It is not JSON, so nothing was sent.
            ask("returns", repr(value))

    def abort_operation(self, message=None):
        self._conclude("abort_operation", _text(message))

    def retry_operation(self, message=None, retry_after=None):
        self._conclude("retry_operation", _text(message), retry_after)

    def _conclude(self, *call):
        """As in Cloudify, an evaluated script goes on afterwards, and a program stops."""
        ask("python", *call)
        if not self._is_evaluated:
            raise SystemExit(1)

    def _get_current_object(self):
        return self


def _text(message):
    return None if message is None else str(message)


def _fetch(method, path, target=None, variables=None):
    named = {}
    if target:
        named["target_path"] = os.fspath(target)
    if variables:
        named["template_variables"] = variables
    try:
        return ask_bytes(method, os.fspath(path), named)
    except Refusal as refusal:
        if str(refusal).startswith("ctx: there is no "):
            raise HttpException(path, 404, str(refusal)) from None
        raise
