#!/bin/sh
set -e
rm -f "$(ctx instance runtime_properties path)"
