#!/usr/bin/env bash
# usage: BACKLOT=PROGRAM walkthrough.sh PAGE [FOLDER]
# Runs the page's `sh` blocks as its reader would, in one shell and an empty folder. A FOLDER that is named is kept.
# An output is what follows `-o`, `"out":` or `>`, and each path in a comment at the end of a `backlot` line.
set -euo pipefail
page=$(realpath "${1:?name a page}")
program=$(realpath "$(command -v "${BACKLOT:?name the program}")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=${2:-$work/folder}
mkdir -p "$work/bin" "$folder"
ln -s "$program" "$work/bin/backlot"
cd "$folder"

fail() {
  echo "$page: $1" >&2
  exit 1
}

# Other lines are left blank, so that a command keeps its line number.
awk '/^```/ { runs = $0 == "```sh"; print ""; next } { print runs ? $0 : "" }' "$page" >"$work/blocks"
grep -q '^backlot ' "$work/blocks" || fail "no sh block runs backlot"

# shellcheck disable=SC2016
report='echo "$0:$LINENO: failed: $BASH_COMMAND" >&2'
PATH=$work/bin:$PATH bash -euo pipefail -c "trap '$report' ERR; $(<"$work/blocks")" "$page" </dev/null

mapfile -t outputs < <({
  grep -oP '( -o | --out |"out": *"| > *)\K[\w./-]+' "$work/blocks" || true
  grep -oP '^backlot .* # \K.*' "$work/blocks" | grep -oP '[\w./-]*[./][\w-]+' || true
} | sort -u)
((${#outputs[@]})) || fail "its commands name no output"
for output in "${outputs[@]}"; do
  [[ -e $output && -n $(find "$output" -type f -size +0 -print -quit) ]] || fail "$output is missing or empty"
done
echo "Made ${#outputs[@]} outputs: ${outputs[*]}"
