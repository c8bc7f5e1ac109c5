#!/bin/sh
set -eu
folder=$(ctx instance runtime_properties folder)
rm -f "$folder/index.txt" "$folder/server.mjs" "$folder/port"
rmdir "$folder"
