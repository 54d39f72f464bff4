#!/usr/bin/env bash
# Fails if an object built for a wider instruction set defines a weak function without that set in
# its name. The linker could keep that copy for all callers, which would crash older processors.
#
#   shared_symbols.sh NAME_PATTERN OBJECT...
set -euo pipefail
pattern=$1
shift
symbols=$(nm --demangle --defined-only "$@")
grep -Eq "$pattern" <<<"$symbols"
! grep ' W ' <<<"$symbols" | grep -Ev "$pattern"
