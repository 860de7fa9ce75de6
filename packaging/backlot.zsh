#compdef backlot
# Where Backlot offers nothing, zsh offers files.
local -a typed choices
typed=("${(@Q)words[1,CURRENT-1]}" "$PREFIX")
choices=(${(f)"$("${typed[1]/#\~\//$HOME/}" --complete "${(@)typed[2,-1]}" 2>/dev/null)"})
compadd -a choices && return
compset -P 1 '--*='
_files
