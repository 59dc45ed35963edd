# Completes irls in bash: eval "$(irls completion bash)"
_irls() {
  local word
  COMPREPLY=()
  while read -r word; do
    COMPREPLY+=("$word")
  done < <(COMP_LINE=${COMP_LINE:0:COMP_POINT} COMP_POINT=-1 "${1/#\~\//$HOME/}" 2>/dev/null)
}
complete -o default -F _irls irls
