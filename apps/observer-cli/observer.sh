#!/usr/bin/env bash
# The skill's entry. It finds the observer's build, and the foreman's own view if that skill is beside this one.
set -euo pipefail
umask 077

# Where this file was called, and where it really is if it or its folder is a link.
self="${BASH_SOURCE[0]}"
called="$(CDPATH= cd -- "$(dirname -- "$self")" && pwd)"
while [ -L "$self" ]; do
  target="$(readlink -- "$self")"
  case "$target" in /*) self="$target" ;; *) self="$(dirname -- "$self")/$target" ;; esac
done
real="$(CDPATH= cd -P -- "$(dirname -- "$self")" && pwd)"

for skill in "$called" "$real"; do
  view="${skill%/*}/herdr-foreman/observer-view.py"
  if [ -z "${HERDR_FOREMAN_VIEW:-}" ] && [ -f "$view" ]; then export HERDR_FOREMAN_VIEW="$view"; fi
done

# install-skill notes the Node and the build that it ran with.
if [ -f "$real/observer.installed" ]; then
  { IFS= read -r node && IFS= read -r main; } <"$real/observer.installed" || true
  if [ -x "${node:-}" ] && [ -f "${main:-}" ]; then exec "$node" "$main" "$@"; fi
fi

if ! command -v node >/dev/null; then
  echo "herdr-observer: Node.js 20.19 or later is needed" >&2
  exit 1
fi
if [ -f "$real/dist/main.js" ]; then exec node "$real/dist/main.js" "$@"; fi

# A copy inside a checkout, or inside a project that has the command installed.
folder="$real"
while [ -n "$folder" ]; do
  for main in "$folder/node_modules/.bin/herdr-observer" "$folder/apps/observer-cli/dist/main.js"; do
    if [ -O "$main" ]; then
      case "$main" in *.js) exec node "$main" "$@" ;; *) exec "$main" "$@" ;; esac
    fi
  done
  folder="${folder%/*}"
done
if command -v herdr-observer >/dev/null; then exec herdr-observer "$@"; fi

echo "herdr-observer: this copy of the skill knows no installation. Run: herdr-observer install-skill '$real'" >&2
echo "(in a checkout: pnpm -s herdr-observer install-skill '$real')" >&2
exit 1
