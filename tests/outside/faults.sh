#!/usr/bin/env bash
# usage: faults.sh CASE. Whatever goes wrong around Backlot, it says so and loses nothing.
# The cases that mount something run in a namespace of their own, which ends with them.
if [[ $1 == full_disk || $1 == read_only ]] && [[ -z ${2:-} ]]; then
  unshare --map-root-user --mount true || exit 77
  exec unshare --map-root-user --mount "$0" "$1" inside
fi
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

small=(--size 64x36 --style cel)
start() {
  backlot init show >/dev/null
  backlot -C show set build "a study with a globe" --name study >/dev/null
  backlot -C show film new tour --set study --seconds 1 >/dev/null
}
backlot export barrel -o barrel.glb >/dev/null
printf 'INT. KITCHEN - DAY\n\nAda sits.\n' >pilot.fountain
writers=(
  "set build a diner" "set edit study remove the globe" "set light study noir" "undo"
  "import barrel.glb --license CC0-1.0" "script pilot.fountain --size 32x18 --samples 1" "take fog"
  "still study -o show/a.png ${small[*]}" "export study -o show/a.glb" "prop prepare stool -o show/props/stool"
  "film render tour ${small[*]} -o show/a.mp4" "film render tour ${small[*]} -o show/frames"
)

# every_writer_is_refused CAUSE
every_writer_is_refused() {
  local before writer
  before=$(contents show)
  for writer in "${writers[@]}"; do
    # shellcheck disable=SC2086
    says ".error | .code != \"internal\" and (.message | test(\"$1\"))" -C show $writer
    [[ $(contents show) == "$before" ]] || fail "$writer changed the project"
  done
}

full_disk() {
  local free before answer
  mkdir show && mount -t tmpfs -o size=4m none show
  trap 'umount -q "$scratch"/{show,little}; rm -rf "$scratch"' EXIT
  start
  cp /dev/zero show/filler 2>/dev/null || true
  every_writer_is_refused "No space left"
  echo "With each bit more room, an edit fails later, until it lands"
  for ((free = 0; free < 200; ++free)); do
    truncate -s -8K show/filler
    before=$(contents show | grep -v .history/versions/)
    answer=$(backlot -C show set edit study "remove the globe" 2>&1) && break
    [[ $answer == *"No space left"* && $(contents show | grep -v .history/versions/) == "$before" ]] || fail "$answer"
  done
  rm show/filler
  says .ok -C show undo
  grep -q globe_1 show/sets/study.set.json
  echo "A video that does not fit leaves nothing, and neither does an answer pass for written"
  mkdir little && mount -t tmpfs -o size=4k none little
  says '.error.message | test("No space left")' -C show film render tour --size 320x180 --style cel -o little/a.mp4
  [[ -z $(ls -A little) ]] || fail "left $(ls -A little)"
  ! backlot -C show --json list >/dev/full || fail "the answer was lost in silence"
}

read_only() {
  start
  mount --bind -o ro show show
  trap 'umount "$scratch/show"; rm -rf "$scratch"' EXIT
  every_writer_is_refused "Read-only file system"
  says .ok -C show still study -o a.png "${small[@]}"
  XDG_CACHE_HOME=$PWD/cache says '.data.drawn == 24' -C show film render tour -o a.mp4 "${small[@]}"
}

has_frames() { compgen -G 'show/.cache/frames/*.frame' >/dev/null; }
catches_sigint() { (($(sed -n 's/^SigCgt:\s*/0x/p' "/proc/$1/status") & 2)) && [[ /proc/$1/exe -ef $BACKLOT ]]; }

# interrupt WHEN ARGS...: as a terminal does, to the whole group.
interrupt() {
  local status=0 before
  before=$(contents show)
  set -m
  "$BACKLOT" --json -C show "${@:2}" >answer &
  set +m
  soon "$1" $!
  kill -INT -- -$!
  wait $! || status=$?
  ((status == 130)) || fail "${*:2} ended with $status"
  jq -en 'input.error.code == "interrupted"' answer
  [[ $(contents show) == "$before" && -z $(find . -name '*.draft') ]] || fail "${*:2} left something"
}

ctrl_c() {
  start
  interrupt catches_sigint still study -o show/a.png --samples 64
  interrupt catches_sigint make "a forest" -o show --samples 64
  interrupt has_frames film render tour -o show/a.mp4 --size 160x90 --samples 16
  says '.data.cached >= 1' -C show film render tour --frames 0:1 -o show/a.mp4 --size 160x90 --samples 16
}

two_writers() {
  local i landed
  start
  for i in 1 2 3 4; do backlot --json -C show set add study teddy_bear >"answer$i" & done
  wait
  jq -es 'all(.ok or .error.code == "change.stale") and any(.ok)' answer?
  landed=$(jq -s 'map(select(.ok)) | length' answer?)
  says "[.data.value[] | select(.piece | endswith(\".teddy_bear\"))] | length == $landed" -C show read study /elements
  for ((i = 0; i < landed; ++i)); do says .ok -C show undo; done
  backlot init fresh >/dev/null && backlot -C fresh set build "a study with a globe" --name study >/dev/null
  cmp {fresh,show}/sets/study.set.json
  backlot -C show film render tour "${small[@]}" -o a.mp4 >/dev/null &
  backlot -C show film render tour "${small[@]}" -o a.mp4 >/dev/null
  wait $!
  backlot -C show film render tour "${small[@]}" -o alone.mp4 >/dev/null
  cmp a.mp4 alone.mp4
}

other_machine() {
  start
  says .ok -C show film render tour --size 32x18 --frames 0 --cache-only --pin machine.txt
  says '.data.cached == 1' -C show film render tour --size 32x18 --frames 0 --cache-only --pin machine.txt
  sed -i 's/ with [^,]*/ with MMX/' machine.txt
  says '.error | .code == "farm.other_machine" and (.message | test("MMX"))' -C show film render tour --pin machine.txt
}

missing_parts() {
  BACKLOT_OIDN=off BACKLOT_FFMPEG=none BACKLOT_CHROMIUM=none \
    says '.ok and (.data.parts | [.denoiser, .ffmpeg, .chromium] | all((.found | not) and .remedy != null))' doctor
  says '.data.parts | [.ffmpeg, .fonts, .wordnet, .tracer] | all(.found)' doctor
  echo '<fontconfig/>' >fonts.conf
  FONTCONFIG_FILE=$PWD/fonts.conf says '.data.parts.fonts.found | not' doctor
  WNSEARCHDIR=. says '.error | .code == "machine.unfit" and (.message | test("wordnet-base"))' doctor
}

damaged_cache() {
  local frames
  start
  backlot -C show film render tour "${small[@]}" -o whole >/dev/null
  frames=(show/.cache/frames/*.frame)
  : >"${frames[0]}"
  truncate -s -1 "${frames[1]}"
  printf x | dd of="${frames[2]}" bs=1 seek=100 conv=notrunc status=none
  head -c 5000 /dev/zero >"${frames[3]}"
  says '.data.drawn == 4' -C show film render tour "${small[@]}" -o again
  diff -r whole again
  rm -r show/.cache && echo >show/.cache
  says '.ok or (.error.message | test(".cache"))' -C show film render tour "${small[@]}" -o again
}

"$1"
