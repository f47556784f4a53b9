# Prints what zsh offers at the end of a line: complete.zsh FOLDER LINE
# It writes in the current folder.
# Completion works only on a terminal, so this types into a second zsh and records what it adds.
zmodload zsh/zpty
export FOLDER=$1 OFFERS=$PWD/offers
export PREPARE='
fpath=($FOLDER $fpath)
autoload -U compinit && compinit -u -d ./zcompdump
compadd() {
    local -a found
    ((${@[(I)-[ADO]*]})) || { builtin compadd -O found "$@"; print -rl -- $found >>$OFFERS }
    builtin compadd "$@"
}
finish() { zle complete-word; exit }
zle -N finish
bindkey "^I" finish
PS1=ready:'
: >$OFFERS
zpty shell zsh -f -i
zpty -w shell 'eval $PREPARE'
zpty -r shell seen '*ready:*'
zpty -w -n shell "$2"$'\t'
while zpty -r shell seen; do :; done
cat $OFFERS
