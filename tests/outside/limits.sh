#!/usr/bin/env bash
# Input far past a limit of docs/limits.md is refused by name, in little time and memory, and changes nothing.
# BACKLOT=build/backlot tests/outside/limits.sh [REGEX], where REGEX chooses cases by name.
# shellcheck disable=SC2016  # Each $ in single quotes is jq's.
set -euo pipefail
export LC_ALL=C
backlot=$(realpath "${BACKLOT:?names the program}")
chosen=${1:-.}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/project"
cd "$work/project"
cases=0 failures=0

# A sanitizer is slow, and reserves terabytes.
capped() (
  if [[ -n ${SANITIZED:-} ]]; then ulimit -c 0 -t 200; else ulimit -c 0 -t 20 -v $((3 << 20)); fi
  exec "$backlot" --json --threads 1 "$@"
)

state() { find . -path ./.cache -prune -o -type f -printf '%p %s %T@\n' -o -print | sort; }

# refused NAME REGEX ARGS...: `backlot ARGS...` is refused with a message that matches.
refused() {
  [[ $1 =~ $chosen ]] || return 0
  local before status=0 fault='' TIMEFORMAT='%2U'
  before=$(state)
  { time capped "${@:3}" >../answer 2>../log; } 2>../spent || status=$?
  if ((status != 1)); then
    fault="its status is $status"
  elif ! jq -es --arg named "\\b$2\\b" '.[0].error | .code != "internal" and (.message | test($named))' ../answer &>/dev/null; then
    fault="its error does not say /$2/"
  elif [[ $(state) != "$before" ]]; then
    fault="it changed the project"
  fi
  ((++cases))
  echo "$([[ $fault ]] && echo FAIL || echo 'ok  ') $(tail -n 1 ../spent) s  $1${fault:+: $fault}"
  [[ $fault ]] || return 0
  ((++failures))
  head -c 300 ../answer ../log | grep -v '^==>\|^$' | sed 's/^/       /' || true
}

# file_of NAME EXPRESSION: writes what jq makes of it, JSON or bare text, beside the project and prints the path.
# `times(N; X)` is a list of N, and `many(N; X)` gives each its own id.
file_of() {
  jq -ncr 'def many($n; x): [range($n) | {id: "n\(.)"} + x]; def times($n; x): [range($n) | x]; '"$2" >"../$1"
  echo "../$1"
}

# Each is NAME REGEX EXPRESSION, with the expression laid over the least document of its sort.
brief() { refused "$1" "$2" set build --brief "@$(file_of brief.json "{indoors: false} + $3")"; }
set_() { refused "$1" "$2" set check "$(file_of large.set.json "$(<sets/room.set.json) | $3")"; }
piece() { refused "$1" "$2" kit save "@$(file_of piece.json "{shape: \"box\", size: [1, 1, 1], bevel: 0, material: \"m\"} as \$box
  | {id: \"thing\", name: \"thing\", materials: {m: {}}, parts: [\$box]} + $3")"; }
film() { refused "$1" "$2" film "${4:-inspect}" "$(file_of large.film.json "{version: 1, scenes: [{id: \"a\", seconds: 1}]} + $3")"; }
scene() { film "$1" "$2" "{scenes: [{id: \"a\", seconds: 1} + $3]}" "${@:4}"; }
node() { scene "$1" "$2" "{nodes: [{id: \"n\"} + $3]}" "${@:4}"; }
# shader NAME REGEX GLOBALS BODY, as jq's strings.
shader() {
  mv "$(file_of s.glsl "$3 + \"\nvoid mainImage(out vec4 c, in vec2 at) { c = vec4(0);\" + $4 + \"}\"")" shaders/s.glsl
  film "$1" "$2" '{timelines: [{id: "main", size: [16, 16], style: "cel"}],
    scenes: [{id: "a", seconds: 1, nodes: [{id: "n", effect: "s", screen: true}]}]}' stills
}
model() { refused "$1" "$2" import "$3" --license CC0-1.0; }
# gltf NAME REGEX EXPRESSION, over a file whose one mesh has 10,000 triangles.
gltf() {
  model "$1" "$2" "$(file_of model.gltf '{asset: {version: "2.0"}, buffers: [{uri: "points.bin", byteLength: 360000}],
    bufferViews: [{buffer: 0, byteLength: 360000}], accessors: [{bufferView: 0, componentType: 5126, count: 30000, type: "VEC3"}],
    meshes: [{primitives: [{attributes: {POSITION: 0}}]}], nodes: [{mesh: 0}]} + '"$3"' | .scenes = [{nodes: (.nodes | keys)}]')"
}

capped init . >/dev/null
capped set build --name room --brief '{"indoors": true, "dressing": "none", "asks": [{"piece": "stool"}]}' >/dev/null
capped film new tour --set room --seconds 60 >/dev/null
capped prop prepare stool -o props/stool >/dev/null
mkdir -p assets shaders
truncate -s 8G ../huge.glb
printf MThd >assets/long.mid && truncate -s 100M assets/long.mid
# One track of a million notes, each three bytes long after the first's status.
{ printf 'MThd\0\0\0\6\0\0\0\1\0\140MTrk\0\55\306\304\0\220<@' && jq -nj '"\u0001<@" * 1000000'; } >assets/busy.mid
# The head of a PNG of 30,000 by 30,000 pixels.
printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30\x08\0\0\0\0\0\0\0\0\0\0\0\0IDAT' >assets/giant.png
printf '\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\77\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\77\0\0\0\0%.0s' {1..10000} >../points.bin
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >../small.obj

refused "a file" "512 MiB" import ../huge.glb --license CC0-1.0
refused "JSON depth" "64 deep" set build --brief "@$(file_of deep.json '"[" * 1000000')"
refused "a patch's operations" "1000" set revise room "@$(file_of patch.json 'times(10000; {op: "remove", path: "/name"})')"
refused "a patch that doubles" "64 MiB" set revise room "@$(file_of patch.json \
  '[{op: "add", path: "/x", value: ("x" * 1000000)}] + times(40; {op: "copy", from: "", path: "/x\(.)"})')"
piece "an id" "80" '{id: ("a" * 100000)}'

refused "words" "4000" tool build_set "@$(file_of call.json '{words: ("a chair, " * 1000000)}')"
refused "an edit's words" "4000" tool edit_set "@$(file_of call.json '{set: "room", words: ("add a chair, " * 100000)}')"
refused "a search's words" "4000" tool search_library "@$(file_of call.json '{words: ("chair " * 1000000)}')"
refused "copies in words" "1000" set build "a room with 1000000 chairs"
refused "a floor in words" "100" set build "a 5000 by 5000 metre office"
brief "a floor" "100" '{sizeM: [100000, 4, 100000]}'
brief "a ceiling" "30" '{sizeM: [5, 3000, 5]}'
brief "copies of a thing" "1000" '{things: [{piece: "stool", count: 1000000}]}'
brief "asks" "200" '{asks: times(5000; {piece: "stool"})}'
brief "elements to build" "3000" '{sizeM: [100, 4, 100], things: times(100; {piece: "vase", count: 300, on: "air",
  heightM: 2, at: ["i * 0.3 - 45", . * 0.9 - 45]})}'
set_ "elements in a file" "3000" '.elements[0] as $one | .elements = many(10000; {piece: $one.piece})'
set_ "presets" "200" '.presets = many(2000; {})'
refused "a plan's side" "30" set lay "$(file_of plan.txt '("A" * 100 + "\n") * 100')"
refused "a plan's text" "20000" set lay "$(file_of plan.txt '("A" * 2000 + "\n") * 2000')"

refused "a screenplay's bytes" "8 MiB" script "$(file_of long.fountain '"INT. ROOM - DAY\n\n" + "She waits.\n" * 3000000')"
refused "a screenplay's scenes" "1000" script "$(file_of long.fountain '"INT. ROOM - DAY\n\nShe waits.\n\n" * 100000')"

piece "a recipe's list of parts" "5000" '{parts: times(20000; {})}'
piece "copies of a part" "10000" '{parts: [$box + {grid: {count: [1000, 1000, 1000], step: [1, 1, 1]}}]}'
piece "a piece's parts" "50000" '({row: {count: 10000, step: [0.1, 0, 0]}} as $row | {parts: [$row + {parts: [$row + {parts: [$row + $box]}]}]})'
piece "a piece's triangles" "million" '{parts: [{shape: "sphere", radius: 1, sides: 256, material: "m", row: {count: 10000, step: [0.1, 0, 0]}}]}'
piece "a piece's sockets" "1000" '{sockets: [{kind: "place", at: [0, 1, 0], row: {count: 10000, step: [0.1, 0, 0]}}]}'
piece "points" "500" '{parts: [{shape: "tube", radius: 0.1, path: times(50000; [0, ., 0])}]}'
piece "holes" "50" '{parts: [{shape: "extrude", depth: 1, outline: [[0, 0], [1, 0], [0, 1]], holes: times(5000; [])}]}'
piece "sides" "256" '{parts: [{shape: "sphere", radius: 1, sides: 1000000, material: "m"}]}'
piece "a formula" "1000" '{parts: [$box + {at: ["(" * 100000, 0, 0]}]}'
piece "lettering" "200" '{parts: [{shape: "lettering", size: [1, 1], text: ("a" * 100000)}]}'
refused "sub-recipes" "12 deep" kit revise diner "@$(file_of patch.json 'times(100; {op: "add", path: "/pieces/-", value:
  {id: "n\(.)", name: "n", parts: [{use: (if . < 99 then "n\(. + 1)" else "diner_top" end)}]}})')"

refused "a still's side" "8192" still room -o out.png --size 99999x99999
refused "samples" "65536" still room -o out.png --samples 100000000
refused "bounces" "64" still room -o out.png --bounces 100000
refused "views" "100" tool render_views "@$(file_of call.json '{set: "room", views: times(1000; "top")}')"
refused "a library sheet" "120 million" library sheet -o out.png --size 8192x8192
refused "a film's sheet" "40 million" film sheet tour --count 400 --size 8192x8192
refused "a film's stills" "400" film stills tour "$(seq -s , 0 0.05 59)"
model "a picture to import" "16384" assets/giant.png
refused "a picture of the sky" "16384" still room -o out.png --environment assets/giant.png

scene "a film's length" "six hours" '{seconds: 10000000}'
film "scenes" "2000" '{scenes: many(10000; {seconds: 1})}'
film "cues" "5000" '{cues: many(15000; {at: 0})}'
film "a frame's side" "8192" '{timelines: [{id: "main", size: [100000, 100000]}]}'
film "frames a second" "240" '{timelines: [{id: "main", fps: 100000}]}'
film "audio tracks" "64" '{timelines: [{id: "main", audio: times(1000; {file: "long.mid"})}]}' render
film "a MIDI file" "8 MiB" '{score: {midi: "long.mid"}}'
film "a score's notes" "200000" '{score: {parts: {a: times(150000; 0), b: times(150000; 0)}}}'
film "a MIDI file's notes" "200000" '{score: {midi: "busy.mid"}}'
film "lines" "50000" '{scenes: many(10; {seconds: 1, lines: times(20000; {at: 0, text: "Again."})})}'
scene "shots" "2000" '{shots: many(10000; {})}'
scene "nodes" "5000" '{nodes: many(15000; {})}'
scene "a scene's parts" "100000" '{nodes: many(1000; {shape: "sphere", radius: 1, copies: {count: 10000}})}'
scene "mannequins" "200" '{nodes: many(2000; {mannequin: true})}'
scene "drops" "500" '{nodes: many(2000; {prop: "props/stool", drop: {at: 0}})}'
node "copies of a node" "10000" '{shape: "sphere", radius: 1, copies: {count: 100000000}}'
node "actions" "1000" '{mannequin: true, actions: times(10000; {yawDeg: 0})}'
node "moves" "1000" '{scale: {moves: times(10000; {by: 1})}}'
node "rates within rates" "three" '{scale: (reduce range(15) as $n (1; {rates: [{perS: .}]}))}'
node "keys" "100000" '{scale: {keys: times(300000; {at: ., value: 1})}}'

node "a layer's text" "20000" '{text: ("word " * 1000000)}'
node "a layer's side" "8192" '{text: ("word " * 100), fontPx: 400}' stills
node "a layer millions of pixels wide" "8192" '{text: ("word " * 3000), fontPx: 400}' stills
node "a layer's picture" "16384" '{picture: "giant.png"}'
node "a pointer's moves" "200" '{pointer: {moves: times(10000; {by: [1, 1]})}}'
scene "steps to finish" "100" '{view: {finish: times(10000; "bloom")}}'
shader "a shader's bytes" "256 KB" '"// a remark\n" * 1000000' '""'
shader "a shader's array" "16384" '"float a[100000000];"' '"c.x = a[int(at.x)];"'
shader "a shader's steps" "steps" '""' '"while (at.x > -1.0) c.x += 1.0;"'
shader "a shader's depth" "64 deep" '"float f0(float x) { return x; }\n" + (times(1000;
  "float f\(. + 1)(float x) { return f\(.)(x); }\n") | add)' '"c.x = f1000(at.x);"'
shader "a shader written out" "too long" '"float f0(float x) { return sin(x); }\n" + (times(40;
  "float f\(. + 1)(float x) { return f\(.)(f\(.)(x)); }\n") | add)' '"c.x = f40(at.x);"'

gltf "a model's triangles" "10000000" '{nodes: times(100000; {mesh: 0})}'
gltf "a model's materials" "4096" '{materials: times(10000; {}), meshes: [{primitives: times(10000; {attributes: {POSITION: 0}, material: .})}],
  accessors: [{bufferView: 0, componentType: 5126, count: 3, type: "VEC3"}]}'
gltf "a glTF's triangles" "20000000" '{meshes: [{primitives: times(50000; {attributes: {POSITION: 0}})}]}'
gltf "a model's size" "60 m" '{nodes: [{mesh: 0, scale: [1e7, 1e7, 1e7]}]}'
refused "a prop's size" "1000 m" prop prepare "$(file_of model.obj '"v 0 0 0\nv 5000 0 0\nv 0 1 0\nf 1 2 3"')" -o prop --units m
model "a glTF of a million keys" "no triangles" "$(file_of model.gltf \
  '"{\"asset\": {\"version\": \"2.0\"}" + (times(1000000; ", \"k\(.)\": 0") | add) + "}"')"
model "a glTF's depth" "64 deep" "$(file_of model.gltf '"{\"extras\":" * 1000000')"
model "a face's corners" "2000" "$(file_of model.obj '"v 0 0 0\nv 1 0 0\nv 0 1 0\nf" + " 1 2 3" * 100000')"
refused "a prop's budget" "20000" prop prepare ../small.obj -o prop --budget 100000000
refused "a prop's levels" "to 5" prop prepare ../small.obj -o prop --lods 1000
refused "a prop's pictures" "4096" prop prepare ../small.obj -o prop --resolution 65536

echo "$((cases - failures)) of $cases cases passed"
((cases > 0 && failures == 0))
