#!/usr/bin/env bash
# The skill's entry: the build beside this file, or an installed herdr-observer if the skill was copied elsewhere.
set -euo pipefail
umask 077

main="$(dirname -- "${BASH_SOURCE[0]}")/dist/main.js"
if ! command -v node >/dev/null; then
  echo "herdr-observer: Node.js 20.19 or later is needed" >&2
elif [ -f "$main" ]; then
  exec node "$main" "$@"
elif command -v herdr-observer >/dev/null; then
  exec herdr-observer "$@"
else
  echo "herdr-observer: no build beside observer.sh, and no herdr-observer on PATH" >&2
fi
exit 1
