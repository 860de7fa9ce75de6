#!/usr/bin/env bash
# usage: BACKLOT=PROGRAM version_1.sh. Needs jq and ffmpeg.
# version_1/ is a project with one document of every kind, in format version 1. Never write it again: every later Backlot
# must open it whole, and must refuse each of its documents once that claims to be from a newer one.
set -euo pipefail
frozen=$(cd "$(dirname "$0")/version_1" && pwd)
program=$(realpath "$(command -v "${BACKLOT:?name the program}")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checks=0 faults=0

fault() {
  echo "FAILED: $*" >&2
  ((++faults))
}

afresh() {
  cd "$work"
  rm -rf project
  cp -r "$frozen" project
  cd project
}

# answers FILTER COMMAND...: jq finds FILTER true of the command's answer.
answers() {
  local filter=$1 answer
  shift
  ((++checks))
  answer=$("$program" --json "$@") || true
  [[ $(jq "$filter" <<<"$answer") == true ]] || fault "backlot $*: not $filter: ${answer:0:600}"
}

# gives FILTER COMMAND...: it is done with no warning, and FILTER is true of its data.
gives() { answers ".ok and .warnings == [] and (.data | $1)" "${@:2}"; }

# shows PICTURE X Y FILTER: FILTER is true of that pixel's r, g and b.
shows() {
  local pixel
  ((++checks))
  pixel=$(ffmpeg -v error -nostdin -i "$1" -vf "format=rgb24,crop=1:1:$2:$3" -f rawvideo - | od -An -tu1) || true
  [[ $(jq -s "{r: .[0], g: .[1], b: .[2]} | .r != null and ($4)" <<<"$pixel") == true ]] || fault "$1 at $2, $3 is$pixel, not $4"
}

# unchanged FOLDER WHAT: the project holds what FOLDER does, and besides only what is rendered.
unchanged() { diff -r -q -x .cache -x renders "$1" . >&2 || fault "$2 changed what is stored"; }

has() { echo "any(.elements[]; .id == \"$1\" and (${2:-true}))"; }
small=(--size 128x72)
blue='.b > 2 * .r and .b > 2 * .g' green='.g > 2 * .r and .g > 2 * .b' red='.r > 2 * .g and .r > 2 * .b'

# Opening. Nothing here may change a stored file.
afresh
gives '.name == "version_1" and [.sets[], .films[], .scripts[], .kits[], .props[] | .id]
  == ["buttery", "butter", "tour", "butter", "own", "props/chock"]' list
gives '.faults == 0' set check buttery
gives '.brief.asks[0] | .piece == "kit.own.churn" and .material.baseColor == "#e34234"' explain "a zinnober butter tub"
gives '.bounds.maxM[1] == 0.83' prop measure churn
gives '.triangles == 8 and .bounds.maxM == [0.3, 0.5, 0.2]' prop measure wedge
gives '.triangles == 8 and .bounds.maxM == [0.3, 0.5, 0.2]' prop measure kit.own.chock
gives '.prop | .stage == "prepared" and .physics.massKg == 12.5 and [.lods[].triangles] == [8, 6, 4]
  and (.colliders | length) == 4 and .sockets[0].role == "kick"' prop show props/chock
gives '.frames == 48 and .cues[0].atS == 1.25 and .scenes[0].nodes == ["title", "patch"]' film show tour
gives '.scenes[0] | .nodes == ["ada"] and .lines[0].text == "It has turned."' film show butter
gives '[.things[].id] | contains(["churn_1", "wedge_1", "banner_1"])' film inspect tour 0
gives '.compared == 4 and .pastTheEnd == 0' film compare tour
gives '[.done, .undone, .proposals | map(.label)] == [["Turn the churn"], ["Remove the wedge"], ["A second churn"]]' history
gives '(.isStale | not) and .differences[0].where == "/elements/churn_2"' proposal show 3
gives '.stills[0].shot == "tour/wide"' film stills tour 0 --master -o renders
shows renders/000000.png 16 16 '[.r, .g, .b] == [255, 128, 0]' # The shader, which turns its param round.
shows renders/000000.png 78 12 '.r > 150 and .g > 150'         # The title.
shows renders/000000.png 45 20 "$blue"                         # The set's copy of its theme.
shows renders/000000.png 52 45 "$green"                        # The imported picture.
shows renders/000000.png 78 45 "$red"
gives '.shot == "wide"' still buttery --style grey "${small[@]}" -o renders/grey.png
shows renders/grey.png 52 45 '.g > 60 and (.r - .g | fabs) < 3 and (.b - .g | fabs) < 3'
unchanged "$frozen" opening

# Building from it.
gives ".sizeM == [4.4, 2.8, 3.6] and $(has churn_1 '.sizeM[1] == 0.9') and $(has wedge_1)" set build --pattern buttery --name again
gives '.shot == "wide"' still again --style cel "${small[@]}" -o renders/again.png
shows renders/again.png 45 20 "$blue" # The theme's own file.
gives '.kind == "churnery" and ([.elements[] | select(.piece == "kit.own.churn")] | length) == 3' set build "a churn house"
gives '.prop | .physics.friction == 1.25 and .sockets[0].role == "kick"' prop prepare models/chock.obj -o props/again --license CC0-1.0
gives '.prop.physics.massKg == 12.5' prop prepare props/chock
gives '.title == "Butter" and .cast[0].name == "ADA" and .scenesKept == [] and (.sets[0] | .set == "buttery" and .state == "chosen")' \
  script --name butter --no-storyboard --animatic on
gives "$(has churn_1 '.yawDeg == 35 and .positionM == [1.2, 0, -0.8]') and (.elements | length) == 9" set edit buttery --pin wedge_1

# leaves FILTER COMMAND...: run on the project as it was frozen, it leaves a set of which FILTER is true.
leaves() {
  afresh
  gives true "${@:2}"
  gives ".value | $1" read set.buttery
}
leaves "$(has churn_1 '.yawDeg == 0')" undo
leaves "$(has wedge_1) | not" redo
leaves "$(has churn_2 '.originM == [1.2, 0, 0.6]')" proposal accept 3

# A journal is there only when a change was cut short, and the next command finishes that. This one is of the proposal.
interrupt() {
  jq -c '{version: 1, process: 1, edits: .proposals[0].edits, log: (.done += .proposals | .proposals = [] | .undone = [])}' \
    .history/log.json >.history/journal.json
}
afresh
interrupt
gives ".value | $(has churn_2)" read set.buttery

# refused FILE COMMAND...: with FILE at version 2, the command is refused and changes nothing.
refused() {
  afresh
  [[ $1 != .history/journal.json ]] || interrupt
  if [[ $1 == *.blmesh ]]; then
    printf '\2' | dd of="$1" bs=1 seek=4 conv=notrunc status=none
  else
    jq '.version = 2' "$1" >../newer && mv ../newer "$1"
  fi
  rm -rf ../before
  cp -r . ../before
  answers '.error.code == "document.too_new"' "${@:2}"
  unchanged ../before "backlot ${*:2}, with a newer $1,"
}
mesh=assets/$(jq -r '.pieces[] | select(.id == "wedge") | .parts[0].asset' "$frozen/kits/own.kit.json")
while read -r -a row; do refused "${row[@]}"; done <<END
backlot.json                       set check buttery
sets/buttery.set.json              set check buttery
sets/buttery.set.json              set add buttery churn
films/tour.film.json               film show tour
films/butter.film.json             script --name butter --no-storyboard --animatic on
scripts/butter.script.json         script --name butter --read-only
kits/own.kit.json                  prop measure churn
kits/own.kit.json                  prop add props/chock
patterns/buttery.pattern.json      set build --pattern buttery
kinds/own.kinds.json               set build churnery
styles/grey.style.json             still buttery --style grey --size 16x9 -o grey.png
themes/limewash.theme.json         set build --pattern buttery
words/english.words.json           explain churn
uses/own.uses.json                 prop prepare models/chock.obj -o props/again
$mesh                              prop measure wedge
props/chock/prop.json              prop show props/chock
props/chock/prop.json              prop prepare props/chock --refit
props/chock/preparation.json       prop show props/chock
props/chock/preparation.json       prop prepare props/chock --refit
snapshots/tour/main/snapshot.json  film compare tour
.history/log.json                  undo
.history/log.json                  history
.history/journal.json              set check buttery
END

echo "$checks checks, $faults faults"
((faults == 0))
