"""Writes completions for bash, zsh and fish."""

import re
from shlex import quote

from command_help.reading import Command, Manual, Option

BASH = """_balmer() {
    local word=$2 previous=$3 words= files=
    local line=" ${COMP_WORDS[*]:1:COMP_CWORD-1} "
    # Bash splits --name=value into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    case $line in
    '  ') if [[ $word == -* ]]; then words='--help --version'; else words='%s'; fi ;;
    ' help ') words='%s' ;;
%s
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    [[ -z $files ]] || {
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    }
    return 0
}
complete -F _balmer balmer
"""

ZSH = """#compdef balmer

if ((CURRENT == 2)); then
    local -a names=(%s)
    _describe command names
    return
fi
case " ${words[2,CURRENT-1]} " in
%s
esac
"""

FISH = """function __balmer_runs
    string match --quiet "$argv *" -- (string join ' ' -- (commandline -opc)[2..] '')
end
complete -c balmer -n __fish_use_subcommand -l help -d 'list the commands'
complete -c balmer -n __fish_use_subcommand -l version -d 'show the version'
"""


def brief(option: Option) -> str:
    return re.split(r";| \(default:", option.text)[0]


def variants_first(manual: Manual) -> list[Command]:
    return sorted(manual.commands, key=lambda command: " " not in command.name)


def variant_words(manual: Manual, command: Command) -> str:
    return " ".join(each.name.split()[-1] for each in manual.variants_of(command.name))


def for_bash(manual: Manual) -> str:
    lines = []
    for command in variants_first(manual):
        lines += [f"    ' {command.name} '*)", "        case $previous in"]
        for option in command.options:
            if option.value:
                words = quote(" ".join(manual.choices[option.name]))
                files = " files=1" if option.takes_file else ""
                lines.append(f"        {' | '.join(option.spellings)}) words={words}{files} ;;")
        if variants := variant_words(manual, command):
            first = f"[[ $line != ' {command.name} ' ]] || words={quote(variants)}; "
        else:
            first = ""
        names = quote(" ".join(f"--{option.name}" for option in command.options))
        lines.append(
            f"        *) if [[ $word == -* ]]; then words={names}; else {first}files=1; fi"
        )
        lines.append("        esac ;;")
    commands = " ".join(command.name for command in manual.variants_of(""))
    return BASH % (commands, commands, "\n".join(lines))


def zsh_action(words: str, takes_file: bool) -> str:
    if takes_file:
        return f"{{compadd -- {words}; _files}}" if words else "_files"
    return f"({words})" if words else " "


def for_zsh(manual: Manual) -> str:
    lines = []
    for command in variants_first(manual):
        depth = len(command.name.split())
        lines += [f"' {command.name} '*)", f"    shift {depth} words; ((CURRENT -= {depth}))"]
        specifications = []
        for option in command.options:
            text = re.sub(r"[][:]", r"\\\g<0>", brief(option))
            action = zsh_action(" ".join(manual.choices[option.name]), option.takes_file)
            value = option.value.replace(":", r"\:")
            for spelling in option.spellings:
                start = "*" * ("may be repeated" in option.text) + spelling
                joint = "=" if spelling.startswith("--") else "+"
                specifications.append(
                    f"{start}{joint}[{text}]:{value}:{action}" if value else f"{start}[{text}]"
                )
        specifications += [f"1:file:{zsh_action(variant_words(manual, command), True)}"]
        specifications += ["*:file:_files"]
        lines.append(" \\\n        ".join(["    _arguments", *map(quote, specifications)]) + " ;;")
    names = (quote(f"{command.name}:{command.summary}") for command in manual.variants_of(""))
    return ZSH % (" ".join(names), "\n".join(lines))


def for_fish(manual: Manual) -> str:
    lines = [
        f"complete -c balmer -n __fish_use_subcommand -f -a {each.name} -d {quote(each.summary)}"
        for each in manual.variants_of("")
    ]
    for command in manual.commands:
        others = [f"not __balmer_runs {each.name}" for each in manual.variants_of(command.name)]
        condition = "; and ".join([f"__balmer_runs {command.name}", *others])
        start = f"complete -c balmer -n {quote(condition)}"
        if variants := variant_words(manual, command):
            lines.append(f"{start} -a {quote(variants)}")
        for option in command.options:
            words = [start, f"-l {option.name}", f"-d {quote(brief(option))}"]
            if option.letter:
                words.append(f"-s {option.letter}")
            if option.value:
                words.append("-r" if option.takes_file else "-x")
            if choices := manual.choices[option.name]:
                words.append(f"-a {quote(' '.join(choices))}")
            lines.append(" ".join(words))
    return FISH + "\n".join(lines) + "\n"
