#!/bin/sh
set -eu
rm -f "$PWD/$(ctx instance id).txt"
