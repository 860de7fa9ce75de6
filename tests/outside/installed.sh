#!/usr/bin/env bash
# Installs the build, moves the result, and uses it where the checkout cannot be seen.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
cmake --install "$(dirname "$BACKLOT")" --prefix "$scratch/first" >/dev/null
mv first prefix
BACKLOT=$scratch/prefix/bin/backlot

says ".data.parts | .library.is == \"$scratch/prefix/share/backlot/library\" and .studio.is == \"$scratch/prefix/share/backlot/studio/dist\"" doctor
says '.data.pattern == "pattern.set.diner"' make "a diner" -o diner --size 64x36 --samples 1
says '.data.schema.title != null' -C diner read set.diner /shots

echo "The example builds against it"
cmake -S prefix/share/doc/backlot/examples/cpp -B example -DCMAKE_PREFIX_PATH="$scratch/prefix" -G Ninja >/dev/null
cmake --build example
example/scout "a study with a globe" | grep '^floor_globe_1 on '
[[ -s scouted/set.png && -s scouted/set.glb ]] || fail "the example left no files"
mv prefix/share/backlot/library/kits prefix/kits
! example/scout "a study with a globe" || fail "the example read another library"
mv prefix/kits prefix/share/backlot/library/kits
{ example/scout " " 2>&1 || true; } | grep '^words.empty: '

echo "bash completes with it"
# shellcheck source=packaging/backlot.bash
source prefix/share/bash-completion/completions/backlot
COMP_WORDS=(backlot -C diner still d) COMP_CWORD=4
_backlot "$BACKLOT"
[[ ${COMPREPLY[*]} == diner ]] || fail "completed ${COMPREPLY[*]}"
