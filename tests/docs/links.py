#!/usr/bin/env python3
"""Checks that the manual's links lead to files and headings, and that every page and picture has a link to it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults():
    unlinked = {*PAGES[1:], *ROOT.glob("docs/images/*")}
    for page in PAGES:
        for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page))):
            if "://" in link:
                continue
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if target != page:
                unlinked.discard(target)
            if not target.exists():
                yield f"{page}: {link}: there is no such file"
            elif anchor and anchor not in anchors_of(target):
                yield f"{page}: {link}: there is no such heading"
    for path in sorted(unlinked):
        yield f"{path}: no page links to it"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
