#!/bin/sh
set -eu
folder=$(ctx instance runtime_properties folder)
printf '%s\n' "$(ctx node properties greeting)" > "$folder/index.txt"
