#!/usr/bin/env python3
"""Draws the output of `twixt-bench --tsv` as an SVG bar chart, on standard output."""

import argparse
import csv
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

# The contenders that are drawn, in order, with their labels and colours.
CONTENDERS = {"twixt": ("Twixt", "#2563eb"), "hand loop": ("a hand-written loop", "#94a3b8"), "tweeny": ("Tweeny", "#d97706")}
WORKLOADS = ("moves", "sequences", "tracks", "chases", "one-ease", "mixed", "vec3", "setter", "churn")
INK, FAINT_INK, PAPER = "#1e293b", "#64748b", "#ffffff"
WIDTH, MARGIN, NAME_WIDTH, FIGURE_WIDTH = 760, 24, 84, 120
HEADER_HEIGHT, BAR_HEIGHT, BAR_PITCH, GROUP_GAP, LEGEND_PITCH = 92, 14, 17, 16, 150


@dataclass
class Bar:
    cost: float
    ratio: float


def read_groups(lines: Iterable[str], size: int) -> dict[str, dict[str, Bar]]:
    """Gives the bars of each workload that is drawn, at this size."""
    groups: dict[str, dict[str, Bar]] = {}
    for row in csv.DictReader(lines, delimiter="\t"):
        if int(row["size"]) == size and row["workload"] in WORKLOADS and row["contender"] in CONTENDERS:
            groups.setdefault(row["workload"], {})[row["contender"]] = Bar(float(row["cost"]), float(row["ratio"]))
    return groups


def text(x: float, y: float, words: str, size: int = 12, color: str = INK, weight: str = "normal") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" font-weight="{weight}" fill="{color}">{escape(words)}</text>'


def rect(x: float, y: float, width: float, height: float, color: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="2" fill="{color}"/>'


def draw(groups: dict[str, dict[str, Bar]], size: int) -> str:
    left = MARGIN + NAME_WIDTH
    longest = max(bar.cost for bars in groups.values() for bar in bars.values())
    scale = (WIDTH - left - FIGURE_WIDTH - MARGIN) / longest
    group_height = max(map(len, groups.values())) * BAR_PITCH + GROUP_GAP
    height = HEADER_HEIGHT + len(groups) * group_height

    title = f"Nanoseconds for an animation in a frame, with {size:,} at once"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
        ' font-family="Helvetica, Arial, sans-serif">',
        f"<title>{title}</title>",
        rect(0, 0, WIDTH, height, PAPER),
        text(MARGIN, 30, title, size=16, weight="bold"),
        text(MARGIN, 48, "Shorter is better. In brackets: how many times as long as Twixt.", color=FAINT_INK),
    ]
    for index, (label, color) in enumerate(CONTENDERS.values()):
        x = left + index * LEGEND_PITCH
        parts += [rect(x, 63, 12, 12, color), text(x + 18, 73, label)]

    for index, (name, bars) in enumerate(groups.items()):
        top = HEADER_HEIGHT + index * group_height
        parts.append(text(MARGIN, top + BAR_PITCH / 2 + BAR_HEIGHT - 3, name, size=13, weight="bold"))
        for row, (contender, bar) in enumerate(bars.items()):
            color, y = CONTENDERS[contender][1], top + row * BAR_PITCH
            figure = f"{bar.cost:.2f}" if contender == "twixt" else f"{bar.cost:.1f} ({bar.ratio:.1f}×)"
            length = bar.cost * scale
            parts += [rect(left, y, length, BAR_HEIGHT, color), text(left + length + 6, y + BAR_HEIGHT - 3, figure)]
    return "\n".join([*parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", type=argparse.FileType(), default=sys.stdin, help="default: standard input")
    parser.add_argument("--size", type=int, default=10_000, help="the rows to draw (default: %(default)s)")
    arguments = parser.parse_args()
    try:
        groups = read_groups(arguments.table, arguments.size)
    except (KeyError, TypeError, ValueError):
        sys.exit("chart.py: this is not the output of `twixt-bench --tsv`")
    if not groups:
        sys.exit(f"chart.py: none of the workloads that it draws was run at size {arguments.size}")
    print(draw(groups, arguments.size))


if __name__ == "__main__":
    main()
