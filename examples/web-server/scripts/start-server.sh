#!/bin/sh
set -eu
cd "$(ctx instance runtime_properties folder)"
ctx download_resource scripts/server.mjs "$PWD/server.mjs" > /dev/null

# The server writes its port to the pipe once it listens.
rm -f port
mkfifo port
nohup node server.mjs "$(ctx -j node properties port)" > port &
ctx instance runtime_properties pid "$!"
read -r port < port
ctx instance runtime_properties port "@$port"
ctx logger info "Listening on port $port"
