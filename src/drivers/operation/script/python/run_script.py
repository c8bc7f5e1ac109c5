"""Runs `run_script.py SCRIPT ARGS...` as the main module, with ctx ready."""

import sys
import types

# Its import arranges for exceptions to be reported and runtime properties to be saved.
import cloudify

cloudify.ctx._is_evaluated = True
del sys.argv[0]
path = sys.argv[0]
with open(path, encoding="utf-8") as file:
    source = file.read()

script = types.ModuleType("__main__")
script.__file__ = path
# This module is still running, so a reference to it must outlast its place in the table.
launcher, sys.modules["__main__"] = sys.modules["__main__"], script
exec(compile(source, path, "exec"), vars(script))
