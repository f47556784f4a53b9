"""Reads the commands and their options from what the program prints."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

# As Boost lays it out: "  -o [ --output ] FILE   text", where the text may go on in later lines.
OPTION = re.compile(
    r"  (?:-(?P<letter>\w) \[ )?--(?P<name>[\w-]+)(?: \])?(?: (?P<value>\S+))?\s+(?P<text>.+)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Option:
    name: str
    letter: str
    value: str
    """The name of its value in the help. Empty for a switch."""
    text: str

    @property
    def spellings(self) -> list[str]:
        return [f"-{self.letter}"] * bool(self.letter) + [f"--{self.name}"]

    @property
    def takes_file(self) -> bool:
        return re.search("FILE|FOLDER|PICTURE|LIGHT", self.value) is not None


@dataclass(frozen=True)
class Command:
    name: str
    """Two words for a variant, such as "farm measure"."""
    summary: str
    usage: str
    paragraphs: list[str]
    sections: dict[str, list[Option]]
    examples: list[str]

    @property
    def options(self) -> list[Option]:
        return [option for section in self.sections.values() for option in section]


@dataclass(frozen=True)
class Manual:
    version: str
    paragraphs: list[str]
    """What the main help says after its list of commands."""
    commands: list[Command]
    choices: dict[str, list[str]]
    """The words that an option takes, by its name."""

    def variants_of(self, parent: str) -> list[Command]:
        """With no parent, the main commands."""
        return [each for each in self.commands if each.name.rpartition(" ")[0] == parent]


def read_help(program: Path) -> Manual:
    _, _, listing, *paragraphs = blocks_of(program, "--help")
    commands = []
    for line in listing.splitlines()[1:]:
        name, summary = line.split(maxsplit=1)
        command = read_command(program, name, summary)
        commands.append(command)
        if variant := re.match(rf"balmer {name} \[(\w+)\]", command.usage):
            commands.append(read_command(program, f"{name} {variant[1]}", summary))
    choices: dict[str, list[str]] = {}
    for command in commands:
        for option in command.options:
            if option.name not in choices:
                choices[option.name] = choices_of(program, command, option)
    return Manual(blocks_of(program, "--version")[0], paragraphs, commands, choices)


def blocks_of(program: Path, *arguments: str) -> list[str]:
    return subprocess.check_output([program, *arguments], encoding="utf-8").strip().split("\n\n")


def read_command(program: Path, name: str, summary: str) -> Command:
    usage, *blocks, examples = blocks_of(program, *name.split(), "--help")
    paragraphs, sections = [], {}
    for block in blocks:
        if block.startswith("Options"):
            heading, *entries = re.split(r"\n(?=  -)", block)
            sections[heading.removesuffix(":")] = [read_option(entry) for entry in entries]
        else:
            paragraphs.append(block)
    lines = [line.strip() for line in examples.splitlines()[1:]]
    return Command(name, summary, usage.removeprefix("Usage: "), paragraphs, sections, lines)


def read_option(entry: str) -> Option:
    found = OPTION.fullmatch(entry)
    if found is None:
        raise ValueError(f"this is not an option's help: {entry}")
    text = " ".join(found["text"].split())
    return Option(found["name"], found["letter"] or "", found["value"] or "", text)


def choices_of(program: Path, command: Command, option: Option) -> list[str]:
    if "|" in option.value:
        return [word for word in option.value.split("|") if not word.isupper()]
    if option.value not in ("NAME", "LIST"):
        return []
    # The program answers a wrong word with the right ones.
    with tempfile.TemporaryDirectory() as folder:
        call = [str(program), *command.name.split(), "missing.toml", f"--{option.name}=?"]
        answer = subprocess.run(call, cwd=folder, capture_output=True, encoding="utf-8").stderr
    valid = re.search(r"\(valid: (.*)\)", answer)
    return valid[1].split(", ") if valid else []
