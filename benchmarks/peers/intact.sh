#!/bin/sh
# Whether COMPONENT was proved with the packages that are asked for now, and its programs and libraries are unchanged.
cd /opt/stack && [ -e "$1.proved" ] || exit 1
state() { cat "kit/$1".conda "kit/$1".wheels 2>/dev/null; stat -c '%n %s' "$1"/bin/* "$1"/lib/*.so 2>&1; }
if [ "${2-}" = record ]; then state "$1" >"$1.state"; else state "$1" | cmp -s - "$1.state"; fi
