#!/bin/sh
# Makes .venv with the first Python that is new enough: the one given, or else any on the PATH.

new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

if new_enough .venv/bin/python && [ -x .venv/bin/pip ]; then exit 0; fi
rm -rf .venv

[ $# -gt 0 ] || set -- python3 python3.15 python3.14 python3.13 python3.12 python3.11 python
need='Firephase needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python'
for python; do
    new_enough "$python" || continue
    "$python" -m venv .venv >/dev/null && exit 0
    rm -rf .venv
    need="$python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."
done
echo "$need" >&2
exit 1
