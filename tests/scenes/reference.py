"""Draws the XNA reference scenes and judges them with the corpus's own compare.py."""

import argparse
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
XNA_EFFECT_MAGIC = struct.pack("<I", 0xBCF00BCF)

# The scenes whose picture depends on what xna_exact changes. Exactly these must differ without it.
DIFFER_WHEN_PLAIN: dict[str, str] = {
    "mg_scissor_in_viewport": "it shows the colour of a discarded target, purple in XNA and otherwise black",
    "mg_sprite_layer_depth": "it has sprites at depths -1 and 2, which only XNA clips",
}


def select(corpus: Path, tags: list[str], skip_tags: list[str]) -> list[Path]:
    entries = json.loads((corpus / "manifest.json").read_text(encoding="utf-8"))["scenes"]
    return [
        corpus / entry["scene"]
        for entry in entries
        if (not tags or set(tags) & set(entry["tags"])) and not set(skip_tags) & set(entry["tags"])
    ]


def failures(corpus: Path, pictures: Path, tags: list[str], skip_tags: list[str]) -> set[str]:
    options = [f"--tag={tag}" for tag in tags] + [f"--skip-tag={tag}" for tag in skip_tags]
    command = [sys.executable, str(corpus / "compare.py"), str(corpus), str(pictures), *options]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    print(report, end="")
    if not re.search(r"^\d+ passed, \d+ failed$", report, re.MULTILINE):
        sys.exit("compare.py did not finish")
    return set(re.findall(r"^FAIL (\S+):", report, re.MULTILINE))


def convert_effects(scenes: list[Path], checkout: Path, folder: Path, compiler: Path) -> None:
    """Copies the scenes' compiled effects, each with an effect file in place of its Direct3D 9 bytecode."""
    names = {name for scene in scenes for name in re.findall(r'"monogame:([^"]+)"', scene.read_text(encoding="utf-8"))}
    for name in names:
        xnb, copy = (checkout / name).read_bytes(), folder / name
        start = xnb.index(XNA_EFFECT_MAGIC)
        copy.parent.mkdir(parents=True, exist_ok=True)
        bytecode, converted = copy.with_suffix(".fxb"), copy.with_suffix(".xnfx")
        bytecode.write_bytes(xnb[start:])
        subprocess.run([compiler, "shader", bytecode, "-o", converted], check=True)
        effect = converted.read_bytes()
        # An XNB file has its own size at byte 6, and the effect's just before the effect.
        sizes = [struct.pack("<I", size) for size in (start + len(effect), len(effect))]
        copy.write_bytes(xnb[:6] + sizes[0] + xnb[10 : start - 4] + sizes[1] + effect)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("renderer")
    parser.add_argument("--plain", action="store_true", help="the sprite, font and clear scenes, without xna_exact")
    parser.add_argument("--no-compiled-effects", action="store_true")
    parser.add_argument("--convert-with", type=Path, help="a native xenna tool, for a build that has no compiler")
    parser.add_argument("--refusals", type=int, default=0, help="how many scenes the renderer's capabilities leave out")
    parser.add_argument("--tool", nargs=argparse.REMAINDER, required=True, help="xenna-scene, after its launcher if any")
    args = parser.parse_args()
    args.corpus = args.corpus.resolve()
    if not (args.corpus / "manifest.json").exists():
        print(f"Skipped: there are no reference scenes in {args.corpus}")
        return SKIPPED

    tags = ["sprite", "font", "clear"] if args.plain else []
    skip_tags = ["compiled-effect", "primitives", "model"] if args.plain else []
    if not args.plain and (args.no_compiled_effects or not os.environ.get("MONOGAME_DIR")):
        print("Skipped the compiled-effect scenes: they need MojoShader, a renderer with shaders, and MONOGAME_DIR")
        print("set to a checkout of the commit in manifest.json")
        skip_tags = ["compiled-effect"]
    pictures = Path(f"{args.renderer}-plain" if args.plain else args.renderer).resolve()
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir()
    command = [*args.tool, "--renderer", args.renderer, "--out", pictures, *(["--plain"] if args.plain else [])]
    files = {"XN_TEST_READS": str(args.corpus), "XN_TEST_WRITES": str(pictures)}
    scenes = select(args.corpus, tags, skip_tags)
    if args.convert_with and "compiled-effect" not in skip_tags:
        converted = Path(f"{args.renderer}-effects").resolve()
        convert_effects(scenes, Path(os.environ["MONOGAME_DIR"]), converted, args.convert_with)
        files |= {"MONOGAME_DIR": str(converted), "XN_TEST_READS": f"{args.corpus}:{converted}"}
    run = subprocess.run(command + scenes, env=os.environ | files, text=True,
                         errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    print(run.stdout, end="")
    if os.environ.get("CI") != "true" and "xn_device_create" in run.stdout and not any(pictures.iterdir()):
        print(f"Skipped: {args.renderer} does not start here")
        return SKIPPED
    refused = set(re.findall(r"([^/\s]+)\.json: refused: ", run.stdout))
    print(f"{len(refused)} scenes were refused, and {args.refusals} must be")
    drawn = len(refused) == args.refusals and f" drawn, {len(refused)} failed" in run.stdout
    drawn = drawn and run.returncode == (1 if refused else 0)

    failed = failures(args.corpus, pictures, tags, skip_tags) - refused
    expected = {name: why for name, why in DIFFER_WHEN_PLAIN.items() if args.plain and name not in refused}
    for name, reason in expected.items():
        print(f"{name} {'differs, as it must' if name in failed else 'should differ'}: {reason}")
    print(f"The pictures are in {pictures}")
    return 0 if drawn and failed == set(expected) else 1


if __name__ == "__main__":
    sys.exit(main())
