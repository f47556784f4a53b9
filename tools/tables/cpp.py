"""Writes figures as C++ that costs nothing at start-up."""

import re
import subprocess
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path


def identifier(name: str) -> str:
    return re.sub(r"\W", "_", name.lower())


def comment(text: str) -> str:
    return "\n" + "".join(f"// {line}\n" for line in textwrap.wrap(text, 97))


def array(kind: str, name: str, items: Iterable[str]) -> str:
    return f"inline constexpr {kind} {name}[] = {{{', '.join(items)}}};\n"


def numbers(name: str, values: Iterable[float], digits: int = 9) -> str:
    return array("double", name, (f"{value:.{digits}g}" for value in values))


def write_header(file: Path, namespace: str, body: str, includes: Sequence[str] = ()) -> None:
    text = "// Written by tools/make-tables. Do not edit.\n#pragma once\n\n"
    text += "".join(f'#include "{include}"\n' for include in includes)
    text += f"\nnamespace {namespace} {{\n{body}\n}}  // namespace {namespace}\n"
    file.write_text(text, encoding="utf-8")
    subprocess.run(["clang-format-22", "-i", file], check=True)
