"""The name under which a script that runs as a program of its own finds ctx in Cloudify."""

from cloudify import ctx
