"""Checks one renderer's part of the docs' table against its profile, or rewrites it if XN_REMAKE_TABLE is set.

The arguments are the page, and then the command that prints the profile.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

SKIPPED = 77
ORDER = ["software", "vulkan", "opengl", "gles", "webgl", "d3d11", "d3d9", "sdl-gpu", "webgpu", "sdl-renderer"]
OF_THE_BUILD = re.compile("CompiledEffects|Source.*")
SUPPORT = {"supported": "yes", "restricted": "partly", "unsupported": "no", "unknown": "?"}
LIMITS = ["TextureSide", "VertexStreams", "ColorAttachments", "SampledTextures", "UniformBufferSize"]
FORMAT_USES = {"sample": "Formats sampled", "filter": "Formats filtered", "render": "Formats drawn to"}

INTRODUCTION = """# What each renderer can do

`./dev table` makes this page from the renderers' own [profiles](capabilities.md), and the tests check it. Another
driver may give more or less: `xenna info --renderer NAME` shows yours, with every limit, format and caveat.
`CompiledEffects` and the shader languages depend on the [build](building.md), and are left out.
"""

# A renderer's cells by row. The notes have the key "note FEATURE".
Column = dict[str, str]


def column_of(profile: dict[str, Any]) -> Column:
    # The processor's vector width and thread count change nothing here.
    adapter = re.sub(r"(?<=^CPU) \(.*\)|, \d+ bits", "", profile["adapter"])
    column = {"Tested on": adapter, "Shaders": profile["shaders"]}
    for name, feature in profile["features"].items():
        if not OF_THE_BUILD.fullmatch(name):
            column[name] = SUPPORT[feature["support"]]
            if feature["support"] == "restricted":
                column[f"note {name}"] = feature["note"]
    column |= {name: str(profile["limits"][name]) for name in LIMITS}
    for use, title in FORMAT_USES.items():
        column[title] = str(sum(use in entry["supported"] for entry in profile["formats"].values()))
    return {row: cell.replace("|", "/").strip() for row, cell in column.items()}


def table(title: str, rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([f"\n## {title}\n", lines[0], "|---" * len(rows[0]) + "|", *lines[1:], ""])


def write_page(columns: dict[str, Column]) -> str:
    names = sorted(columns, key=lambda name: (ORDER + [name]).index(name))
    rows = list(dict.fromkeys(row for name in names for row in columns[name] if not row.startswith("note ")))
    drivers = [[f"`{name}`", *(columns[name][row] for row in rows[:2])] for name in names]
    cells = [[row, *(columns[name].get(row, "?") for name in names)] for row in rows[2:]]
    notes = [
        [f"`{name}`", row.removeprefix("note "), cell]
        for name in names
        for row, cell in columns[name].items()
        if row.startswith("note ")
    ]
    return (
        INTRODUCTION
        + table("Drivers", [["Renderer", *rows[:2]], *drivers])
        + table("Features and limits", [["", *(f"`{name}`" for name in names)], *cells])
        + table("Restrictions", [["Renderer", "Feature", "Restriction"], *notes])
    )


def read_page(text: str) -> dict[str, Column]:
    drivers, cells, notes = (
        [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in section.splitlines() if line.startswith("| ")]
        for section in text.split("\n## ")[1:]
    )
    columns = {name: dict(zip(drivers[0][1:], rest)) for name, *rest in drivers[1:]}
    for row, *values in cells[1:]:
        for name, value in zip(cells[0][1:], values):
            columns[name][row] = value
    for name, feature, note in notes[1:]:
        columns[name][f"note {feature}"] = note
    return columns


def main() -> int:
    page = Path(sys.argv[1])
    run = subprocess.run(sys.argv[2:], stdout=subprocess.PIPE, text=True)
    if run.returncode:
        print(run.stdout)
        return run.returncode
    profile = json.JSONDecoder().raw_decode(run.stdout, run.stdout.index("{\n"))[0]
    name, found = profile["renderer"], column_of(profile)
    columns = read_page(page.read_text(encoding="utf-8")) if page.exists() else {}
    if os.environ.get("XN_REMAKE_TABLE"):
        page.write_text(write_page(columns | {name: found}), encoding="utf-8")
        return 0
    stated = columns.get(name, {})
    if stated and stated["Tested on"] != found["Tested on"]:
        print(f"Skipped: the table has {name} on {stated['Tested on']}, and this is {found['Tested on']}")
        return SKIPPED
    for row in stated | found:
        if stated.get(row) != found.get(row):
            print(f"{row}: the table says {stated.get(row)}, and {name} says {found.get(row)}; run ./dev table")
    return 0 if stated == found else 1


if __name__ == "__main__":
    sys.exit(main())
