#!/bin/sh
set -eu
ctx instance runtime_properties folder "$(mktemp -d)"
