"""Holds the manual to the code: its programs, shaders, links and names, and the headers' comments.

Usage: check.py C_COMPILER LIBRARY XENNA_TOOL
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
HEADERS = sorted(ROOT.glob("include/xenna/*.h"))
C_FLAGS = ["-std=c17", "-Wall", "-Wextra", "-Wconversion", "-Werror", f"-I{ROOT}/include", f"-I{ROOT}/tests"]

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
COMMENT = re.compile(r"/\*.*?\*/", re.S)
NAME = re.compile(r"\b(?:xn|XN)_\w+\b(?!<n>)")

Faults = Iterator[str]


class Block(NamedTuple):
    page: Path
    line: int
    language: str
    code: str

    def place(self) -> str:
        return f"{self.page}:{self.line}"

    def numbered(self) -> str:
        return f'#line {self.line} "{self.page}"\n{self.code}'


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def find_blocks(*languages: str) -> Iterator[Block]:
    for page in PAGES:
        text = read(page)
        for found in FENCE.finditer(text):
            if found[1] in languages:
                yield Block(page, text.count("\n", 0, found.start(2)) + 1, found[1], found[2])


def run(*command: str | Path, source: str = "", status: int = 0) -> Faults:
    """A command that succeeds must also log nothing, since the manual's code checks few results."""
    done = subprocess.run(command, input=source, text=True, capture_output=True, timeout=120, check=False)
    if done.returncode != status or (status == 0 and done.stderr):
        yield f"{command[0]} ended with {done.returncode}, and should with {status}:\n{done.stderr}"


def check_fragments(compiler: str) -> Faults:
    """Statements go into a function each. A fragment may leave what it makes unused."""
    source = '#include "manual/prelude.h"\n'
    flags = [*C_FLAGS, "-Wno-unused-variable", "-Wno-unused-function", "-fsyntax-only", "-xc", "-"]
    for number, block in enumerate(find_blocks("c")):
        if "int main(" in block.code:
            continue
        if block.code.startswith("#include"):
            yield from run(compiler, *flags, source=block.numbered())
        elif re.match(r"static [^=]*\) \{\n", block.code):
            source += block.numbered()
        else:
            source += f"void fragment_{number}(void) {{\n{block.numbered()}}}\n"
    yield from run(compiler, *flags, source=source)


def check_drawing(program: Path) -> Faults:
    Path("frame.png").unlink(missing_ok=True)
    yield from run(program)
    colors = subprocess.run(["identify", "-format", "%k", "frame.png"], capture_output=True, check=False).stdout
    if int(colors or 0) < 2:
        yield "it draws nothing"


def check_golden_test(program: Path) -> Faults:
    yield from run(program, "golden.png", status=1)
    yield from run(program, "golden.png", "--update")
    yield from run(program, "golden.png")
    last_pixel_redder = ["-channel", "R", "-fx", "i == w - 1 && j == h - 1 ? u + 1 / 255 : u", "+channel"]
    for change, status in ([], 0), (last_pixel_redder, 1), (["-chop", "0x1"], 1):
        subprocess.run(["convert", "golden.png", *change, "PNG32:other.png"], check=True)
        yield from run(program, "other.png", status=status)


def check_programs(compiler: str, library: Path) -> Faults:
    os.environ.update(XN_RENDERER="software", XN_CAPTURE="frame.png", XN_CAPTURE_FRAME="3")
    Path("content").symlink_to(ROOT / "examples/content")
    for block in find_blocks("c"):
        if "int main(" in block.code:
            program = Path(f"{block.page.stem}-{block.line}").resolve()
            linking = [library, f"-Wl,-rpath,{library.parent}", "-o", program]
            check = check_golden_test if block.page.stem == "golden-images" else check_drawing
            faults = list(run(compiler, *C_FLAGS, "-xc", "-", "-xnone", *linking, source=block.numbered()))
            yield from (f"{block.place()}: {fault}" for fault in faults or check(program))


def check_shaders(tool: Path) -> Faults:
    for block in find_blocks("glsl", "hlsl"):
        source = Path("shader.comp" if "local_size" in block.code else f"shader.{block.language}")
        source.write_text(block.code, encoding="utf-8")
        yield from (f"{block.place()}: {fault}" for fault in run(tool, "shader", source, "-o", "shader.xnfx"))


def find_anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links() -> Faults:
    linked = {PAGES[0]}
    for page in PAGES:
        prose = FENCE.sub("", read(page))
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in find_anchors(target)):
                yield f"{page}: the link {link} leads nowhere"
            if page == PAGES[0]:
                linked.add(target)
    yield from (f"{page}: the README does not list it" for page in PAGES if page not in linked)


def check_paths(sources: list[Path]) -> Faults:
    """A path starts at the root. A C file may also go by the end of its path."""
    for page in PAGES:
        for path in re.findall(r"`((?:include|src|tools|examples|tests|cmake)/[a-z0-9_./-]+)`", read(page)):
            if not (ROOT / path).exists():
                yield f"{page}: there is no {path}"
        for path in set(re.findall(r"`([\w/]+\.[ch])`", read(page))) - {"webgpu.h"}:
            if not any(str(source).endswith(f"/{path}") for source in sources):
                yield f"{page}: there is no {path}"


def check_names(sources: list[Path]) -> Faults:
    """A name that ends in an underscore stands for all that start with it."""
    known = {name for path in sources for name in NAME.findall(COMMENT.sub("", read(path)))}
    known.add("XN_PIXEL")  # the compiler spells it from two parts
    for path in PAGES + HEADERS:
        for name in sorted(set(NAME.findall(read(path))) - known):
            if not (name.endswith("_") and any(other.startswith(name) for other in known)):
                yield f"{path}: there is no {name}"


def check_headers() -> Faults:
    """A comment covers the functions from it to the next blank line, or the one whose line it ends."""
    function = re.compile(r"^[^#/ \n][^;\n]*?\b(xn_\w+)\([^;{]*[;{]( /\*)?", re.M)
    for header in HEADERS:
        for paragraph in read(header).split("\n\n"):
            for found in function.finditer(paragraph):
                if not found[2] and not re.search(r"^/\* (?!----)", paragraph[: found.start()], re.M):
                    yield f"{header}: {found[1]} has no comment"


def main() -> int:
    compiler, library, tool = sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3]).resolve()
    folders = ("include", "src", "tools", "tests", "bench", "examples")
    sources = [path for name in folders for path in (ROOT / name).rglob("*.*") if path.is_file()]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        faults = [*check_links(), *check_paths(sources), *check_names(sources), *check_headers()]
        faults += [*check_fragments(compiler), *check_programs(compiler, library), *check_shaders(tool)]
    print(*faults, f"{len(PAGES)} pages and {len(HEADERS)} headers: {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
