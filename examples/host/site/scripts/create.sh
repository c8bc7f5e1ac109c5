#!/bin/sh
set -e
path=$HOME/$name.txt
echo "Hello from $name." >"$path"
ctx instance runtime_properties path "$path"
