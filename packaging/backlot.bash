# shellcheck shell=bash
# Where Backlot offers nothing, bash offers files.
_backlot() {
  local typed=("${COMP_WORDS[@]:1:COMP_CWORD}")
  mapfile -t COMPREPLY < <("${1/#\~\//$HOME/}" --complete "${typed[@]//[\"\'\\]/}" 2>/dev/null)
}
complete -o default -F _backlot backlot
