#!/bin/sh
set -eu
path="$PWD/$(ctx instance id).txt"
printf '%s\n' "$greeting" > "$path"
ctx instance runtime_properties path "$path"
