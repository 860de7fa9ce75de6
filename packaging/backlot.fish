function __backlot_choices
    set -l words (commandline -opc)
    set -l in_hand (commandline -ct)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    $program --complete $words[2..-1] "$in_hand" 2>/dev/null; or true
end
complete -c backlot -n 'count (__backlot_choices) >/dev/null' -f -a '(__backlot_choices)'
