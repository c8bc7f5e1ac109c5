#!/bin/sh
set -eu
ctx source instance runtime_properties folder "$(ctx target instance runtime_properties folder)"
