"""Writes balmer(1)."""

from command_help.reading import Command, Manual, Option

CLOSING = r""".SH ENVIRONMENT
.TP
.B BALMER_OIDN
The path of libOpenImageDenoise.so.2, for \fB\-\-denoise\fR.
Without it, Balmer looks in \fI\(ti/.local/share/balmer/oidn/lib\fR
and then among the system's libraries.
.SH FILES
These are under the prefix that Balmer is installed in, such as \fI/usr\fR.
.TP
.I share/balmer/scenes
Example scenes.
.TP
.I share/doc/balmer/README.md
The start of the manual, which describes the scene file.
"""


def escaped(text: str) -> str:
    """Options and quotes stay ASCII, so that they can be copied into a shell."""
    names = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti"}
    letters = (names.get(c, c) if c.isascii() else rf"\[u{ord(c):04X}]" for c in text)
    return "".join(letters).replace("\n.", "\n\\&.")


def paragraph(text: str) -> list[str]:
    return [".PP", escaped(text)]


def entry(option: Option) -> list[str]:
    spellings = ", ".join(rf"\fB{escaped(word)}\fR" for word in option.spellings)
    value = rf" \fI{escaped(option.value)}\fR" if option.value else ""
    return [".TP", spellings + value, r"\&" + escaped(option.text)]


def section(command: Command, variants: list[Command]) -> list[str]:
    lines = [f".SH BALMER {command.name.upper()}", rf"\fB{escaped(command.usage)}\fR"]
    for text in command.paragraphs:
        lines += paragraph(text)
    for option in command.sections["Options"]:
        lines += entry(option)
    # Those that are another command's are only named.
    for each in (command, *variants):
        for heading, options in each.sections.items():
            if heading != "Options":
                names = ", ".join(f"--{option.name}" for option in options)
                lines += paragraph(f"{heading}: {names}.")
    return [*lines, ".SS Examples", ".nf", *map(escaped, command.examples), ".fi"]


def man_page(manual: Manual) -> str:
    commands = manual.variants_of("")
    lines = [f'.TH BALMER 1 "" "{manual.version}"', ".nh", ".ad l"]
    lines += [".SH NAME", r"balmer \- a spectral path tracer, for pictures and light studies"]
    lines += [".SH SYNOPSIS", r"\fBbalmer\fR \fICOMMAND FILE\fR [\fIoptions\fR]", ".SH DESCRIPTION"]
    for command in commands:
        lines += [".TP 10", f".B {command.name}", escaped(command.summary)]
    for text in manual.paragraphs:
        lines += paragraph(text)
    for command in commands:
        lines += section(command, manual.variants_of(command.name))
    return "\n".join([*lines, CLOSING])
