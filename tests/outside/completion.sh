#!/usr/bin/env bash
# shellcheck disable=SC2016,SC2088  # What is in single quotes is for the other shell.
# usage: completion.sh SHELL. Types into that shell on a terminal of its own, presses Tab, and sees what would be run.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
{ command -v zsh && command -v "$1"; } >/dev/null || exit 77

export HOME=$scratch PATH=$scratch/bin:$PATH XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch TERM=vt100
mkdir -p bin functions show/sets "my show/sets"
touch show/sets/diner.set.json "my show/sets/den.set.json" picture.png
cp "$root/packaging/backlot.zsh" functions/_backlot
# It completes as the program does, and otherwise only notes its arguments.
cat >bin/backlot <<END
#!/bin/sh
[ "\$1" = --complete ] && exec "$BACKLOT" "\$@"
echo "\$*" >>"$scratch/ran"
END
chmod +x bin/backlot

case $1 in
  zsh) start=(zsh -fi) setup='bindkey -e; fpath=(~/functions $fpath); autoload compinit; compinit -u -D' ;;
  bash) start=(bash --norc -i) setup="source $root/packaging/backlot.bash" ;;
  fish) start=(fish --no-config -i) setup="source $root/packaging/backlot.fish" ;;
esac

lines=() wanted=()
# gives LINE ARGUMENTS: each ^ in the line is a Tab.
gives() { lines+=("${1//^/$'\t'}") && wanted+=("$2"); }
gives 'backlot sti^' 'still'
gives 'backlot film ren^tour --fa^' 'film render tour --farm'
gives 'backlot -C show still ^' '-C show still diner'
gives 'backlot -C show export di^' '-C show export diner'
gives 'backlot -C "my show" still ^' '-C my show still den'
gives 'backlot -C my\ show still ^' '-C my show still den'
gives 'backlot -C ~/show still ^' "-C $scratch/show still diner"
gives '~/bin/backlot und^' 'undo'
gives 'backlot still diner --style ce^--shadows of^' 'still diner --style cel --shadows off'
gives 'backlot still diner --style=ce^' 'still diner --style=cel'
gives 'backlot still --style=cel -C show di^' 'still --style=cel -C show diner'
gives 'backlot still diner -o pic^' 'still diner -o picture.png'
gives 'backlot still diner --out=pic^' 'still diner --out=picture.png'

# zsh's zpty is the terminal. A line is typed once the one before it has run.
timeout 120 zsh -fs "${start[*]}" "$setup; backlot ready" "${lines[@]}" <<'END' || true
zmodload zsh/zpty
zpty shell $1
shift
: >ran
for line; do
  count=$(wc -l <ran)
  zpty -w shell "$line"
  while (($(wc -l <ran) == count)); do
    zpty -rt shell >>screen
    sleep 0.05
  done
done
zpty -d shell
END
printf '%s\n' ready "${wanted[@]}" | diff - ran || fail "$1 completed otherwise"
