"""How xenna-scene treats its arguments and faulty scenes. The first argument is the program."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = sys.argv.pop(1)
CLEAR = {"op": "clear", "color": [1, 2, 3, 4]}


def scene(resources: list[object], commands: list[object], **fields: object) -> str:
    return json.dumps({"version": 1, "width": 4, "height": 4, "resources": resources, "commands": commands} | fields, indent=1)


class SceneTool(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "made" / "out"

    def draw(self, scenes: dict[str, str]) -> subprocess.CompletedProcess[str]:
        for name, text in scenes.items():
            (self.folder / name).write_bytes(text.encode())
        paths = [str(self.folder / name) for name in scenes]
        return subprocess.run([TOOL, "--renderer", "software", "--out", str(self.out), *paths], capture_output=True, text=True)

    def test_it_goes_on_past_a_scene_that_fails(self) -> None:
        result = self.draw({"bad.json": "{", "good.json": scene([], [CLEAR])})
        self.assertEqual(result.returncode, 1)
        self.assertIn("bad.json", result.stderr)
        self.assertEqual([path.name for path in self.out.iterdir()], ["good.png"])

    def test_a_file_saved_on_windows_gives_the_same_picture(self) -> None:
        text = scene([], [CLEAR])
        self.assertEqual(self.draw({"a.json": text, "Ü.JSON": "\ufeff" + text.replace("\n", "\r\n")}).returncode, 0)
        self.assertEqual((self.out / "a.png").read_bytes(), (self.out / "Ü.png").read_bytes())

    def test_cube_faces_and_lists_can_be_bound(self) -> None:
        resources: list[object] = [
            {"id": "cube", "type": "RenderTargetCube", "size": 4, "samples": 4},
            {"id": "flat", "type": "RenderTarget2D", "width": 4, "height": 4, "samples": 4},
        ]
        commands: list[object] = [
            {"op": "set_targets", "targets": ["cube", "flat"], "face": "NegativeY"},
            CLEAR,
            {"op": "set_targets", "targets": []},
            {"op": "sprite_begin", "blend": "BlendState.Opaque"},
            {"op": "sprite_draw", "texture": "flat", "dest": [0, 0, 4, 4]},
            {"op": "sprite_end"},
        ]
        result = self.draw({"a.json": scene(resources, commands, samples=4), "b.json": scene([], [CLEAR])})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual((self.out / "a.png").read_bytes(), (self.out / "b.png").read_bytes())

    def test_each_fault_is_named(self) -> None:
        faults = {
            "not JSON": '{"version": 1x}',
            '"\u00e9\U0001f600\t" is unknown': scene([], [CLEAR | {"\u00e9\U0001f600\t": 1}]),
            "version 2": scene([], [], version=2),
            '"colour" is unknown': scene([], [CLEAR | {"colour": 1}]),
            'command 2: the op "paint"': scene([], [CLEAR, {"op": "paint"}]),
            '"color" must be [r, g, b, a]': scene([], [{"op": "clear", "color": [1]}]),
            '"Sound" is unknown': scene([{"id": "a", "type": "Sound"}], []),
            '"Alfa" is unknown': scene([{"id": "a", "type": "BasicEffect", "props": {"Alfa": 1}}], []),
            '"Dotted" is not one of': scene([{"id": "a", "type": "RasterizerState", "props": {"FillMode": "Dotted"}}], []),
            'the id "ghost"': scene([], [{"op": "apply", "effect": "ghost"}]),
            "not a BlendState": scene([], [{"op": "set_state", "blend": "SamplerState.PointWrap"}]),
            "xn_sprite_batch_end": scene([], [{"op": "sprite_end"}]),
            "over the limit of 4": scene([], [{"op": "set_targets", "targets": list("abcde")}]),
        }
        for words, text in faults.items():
            with self.subTest(words):
                result = self.draw({"a.json": text})
                self.assertEqual(result.returncode, 1)
                self.assertIn(words, result.stderr)

    def test_bad_usage_exits_with_2(self) -> None:
        self.assertEqual(self.draw({}).returncode, 2)


if __name__ == "__main__":
    unittest.main()
