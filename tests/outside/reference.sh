#!/usr/bin/env bash
# The generated pages are those of this build, and every link in the manual leads somewhere.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
"$root/scripts/reference.py" "$BACKLOT" .
for page in docs/reference/* packaging/backlot.1; do
  diff "$root/$page" "$page" || fail "$page is out of date; run ./dev reference"
done

anchors_of() { sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }
while IFS=: read -r page link; do
  link=${link:2:-1}
  target=$(dirname "$page")/${link%%#*}
  [[ $link == \#* ]] && target=$page
  [[ -e $target ]] || fail "$page links to $link"
  [[ $link != *#* ]] || grep -qxF "${link#*#}" <(anchors_of "$target") || fail "$page links to $link"
done < <(grep -roE --include='*.md' '\]\([^) :]+\)' "$root"/{README.md,docs,examples} | sort -u)
