"""Makes the man page and shell completions from the program's own help.

Usage: python -m command_help PROGRAM MAN_PAGE BASH ZSH FISH
"""

import sys
from pathlib import Path

from command_help.completion import for_bash, for_fish, for_zsh
from command_help.man_page import man_page
from command_help.reading import read_help

program, *outputs = sys.argv[1:]
manual = read_help(Path(program).resolve())
for write, output in zip((man_page, for_bash, for_zsh, for_fish), outputs, strict=True):
    Path(output).write_text(write(manual), encoding="utf-8")
