"""Markdown tables, printed a row at a time because rows are slow to come."""

from collections.abc import Sequence

MISSING = "-"


def print_header(titles: Sequence[str]) -> None:
    print_row(titles)
    print_row(["---"] * len(titles))


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def figure(value: float | None) -> str:
    """Three significant digits, without an exponent for large values."""
    if value is None:
        return MISSING
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}"


def ratio(numerator: float | None, denominator: float | None) -> str:
    return figure(numerator / denominator) + "x" if numerator and denominator else MISSING
