#compdef irls
# Completes irls in zsh, after compinit: source <(irls completion zsh)
_irls() {
  local -a found
  found=(${(f)"$(COMP_LINE="${words[1,CURRENT-1]} $PREFIX" COMP_POINT=-1 ${(Q)~words[1]} 2>/dev/null)"})
  compset -P '--*='
  if (( $#found )); then
    compadd -a found
  else
    _files
  fi
}

if [[ $funcstack[1] == _irls ]]; then # from a file in fpath
  _irls "$@"
else
  compdef _irls irls
fi
