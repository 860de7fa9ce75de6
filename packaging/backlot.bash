# shellcheck shell=bash
# Where Backlot offers nothing, bash offers files.
_backlot() {
  mapfile -t COMPREPLY < <("${1/#\~\//$HOME/}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _backlot backlot
