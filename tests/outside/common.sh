# What the tests from outside share. Each runs $BACKLOT in a folder of its own, and ends with 77 to be skipped.
# shellcheck shell=bash
set -euo pipefail
# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

backlot() { "$BACKLOT" "$@"; }
fail() { echo "FAILED: $*" >&2 && exit 1; }

# says JQ_TEST ARGS...: the test holds of the command's JSON answer, whether or not that is a refusal.
says() {
  local answer
  answer=$(backlot --json "${@:2}") || true
  jq -en "input | $1" <<<"$answer" >/dev/null || fail "backlot ${*:2}: wanted $1, and got ${answer:0:600}"
}

# Every file under a folder with its digest, but for the caches.
contents() { (cd "$1" && find . -name .cache -prune -o -type f -print0 | sort -z | xargs -0r sha256sum); }

# soon COMMAND...: waits up to two minutes for it to succeed.
soon() {
  local until=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < until)) || fail "never: $*"
    sleep 0.05
  done
}
