#!/usr/bin/env python3
"""Prints src/motions/grapheme_table.hpp, from the Unicode Character Database.

Usage: tools/grapheme_table.py /usr/share/unicode   (Debian's package unicode-data)
"""
import re
import sys
from pathlib import Path

CLASSES = ("Other CR LF Control Extend ZWJ Regional_Indicator Prepend SpacingMark L V T LV LVT "
           "Extended_Pictographic").split()
CLASS_BITS = 4
RUNS_A_LINE = 10


def ranges(path):
    for first, last, name in re.findall(r"^([0-9A-F]+)(?:\.\.([0-9A-F]+))? *; (\w+)", path.read_text("utf-8"), re.M):
        yield range(int(first, 16), int(last or first, 16) + 1), name


def main(folder):
    properties = folder / "auxiliary/GraphemeBreakProperty.txt"
    classes = ["Other"] * 0x110000
    for codes, name in ranges(properties):
        for code in codes:
            classes[code] = "LVT" if name == "LV" else name
    for codes, name in ranges(folder / "emoji/emoji-data.txt"):
        if name == "Extended_Pictographic":
            for code in codes:
                assert classes[code] == "Other"
                classes[code] = name

    runs = [f"0x{code << CLASS_BITS | CLASSES.index(name):06x},"
            for code, name in enumerate(classes) if code == 0 or name != classes[code - 1]]
    version = re.search(r"\d+\.\d+\.\d+", properties.read_text("utf-8"))[0]
    names = "".join(f"  {re.sub('(?<=[a-z])(?=[A-Z])', '_', name).lower()},\n" for name in CLASSES)
    rows = "".join(f"    {' '.join(runs[i:i + RUNS_A_LINE])}\n" for i in range(0, len(runs), RUNS_A_LINE))
    print(f"""#pragma once

// Made by tools/grapheme_table.py from GraphemeBreakProperty.txt and emoji-data.txt of Unicode {version}, whose
// data it holds in a modified form. Copyright Unicode, Inc.; see LICENSE-UNICODE.

#include <cstdint>

namespace twixt::detail {{

enum class GraphemeClass : unsigned char {{
{names}}};

inline constexpr unsigned grapheme_class_bits = {CLASS_BITS};

// Each run of code points of one class, as its first code point and then the class. `lv` is listed as `lvt`.
// clang-format off
inline constexpr std::uint32_t grapheme_runs[] = {{
{rows}}};
// clang-format on

}}  // namespace twixt::detail""")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
