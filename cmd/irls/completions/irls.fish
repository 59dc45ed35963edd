# Completes irls in fish: irls completion fish | source
function __irls_words
    set -l flag (string match -r -- '^--[^=]*=' (commandline -ct)); or set flag ''
    set -l words (COMP_LINE=(commandline -cp | string collect) COMP_POINT=-1 irls 2>/dev/null)
    string join \n -- $flag$words
end
complete -c irls -n 'count (__irls_words) >/dev/null' -f -a '(__irls_words)'
