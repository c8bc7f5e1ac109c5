"""What topoplan's scripts have of Cloudify's package. It needs Python 3.6 and nothing else."""

from . import _ending, exceptions
from .state import ctx

_ending.watch()
