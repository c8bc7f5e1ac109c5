#!/bin/sh
set -eu
kill "$(ctx instance runtime_properties pid)" 2> /dev/null || ctx logger info 'It had stopped already'
