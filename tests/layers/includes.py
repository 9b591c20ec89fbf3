"""Checks that each folder of src/ includes only those above it. Usage: includes.py SRC"""

import re
import sys
from pathlib import Path

ORDER = "base math shader renderers device effects sprites post geometry content game".split()

# renderer.h, and the two headers whose flags and structs its commands carry.
CONTRACT = {"xenna/renderer.h", "xenna/target.h", "xenna/compute.h"}

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.MULTILINE)


def renderer_of(src: Path, path: Path) -> str:
    """Empty for the files that renderers share."""
    return path.parts[1] if src.joinpath(*path.parts[:2], "CMakeLists.txt").is_file() else ""


def renderer_may_include(src: Path, source: Path, header: Path) -> bool:
    own, folder = renderer_of(src, source), header.parts[0]
    if folder == "xenna":
        return header.as_posix() in CONTRACT
    if folder == "renderers":
        return renderer_of(src, header) in ("", own)
    return folder == "base" or (folder == "shader" and own == "software")


def may_include(src: Path, source: Path, header: Path) -> bool:
    own, folder = source.parts[0], header.parts[0]
    if ".." in header.parts:
        return False
    if folder not in ORDER and folder != "xenna":
        return True
    if own == "renderers":
        return renderer_may_include(src, source, header)
    if folder == "renderers":
        return False  # the front end knows them through the contract alone
    return folder == "xenna" or ORDER.index(folder) <= ORDER.index(own)


def main(src: Path) -> int:
    sources = sorted(path.relative_to(src) for path in src.rglob("*.[ch]"))
    folders = {source.parts[0] for source in sources}
    if folders != set(ORDER):
        print(f"src/ and ORDER differ in {', '.join(sorted(folders ^ set(ORDER)))}")
        return 1
    faults = [
        f"src/{source} must not include {header}"
        for source in sources
        for header in INCLUDE.findall((src / source).read_text(encoding="utf-8"))
        if not may_include(src, source, Path(header))
    ]
    print("\n".join(faults) or f"{len(sources)} files keep to their layers")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
