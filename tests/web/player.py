"""A player at a page: real key and mouse events in, console lines and screenshots out."""

import base64
import contextlib
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from browser import Files, Page, open_page, serve

Color = tuple[int, ...]


class Player:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines: list[str] = []

    def resize(self, width: int, height: int, scale: int = 1) -> None:
        self.page.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale, mobile=False
        )

    def key(self, code: str, down: bool) -> None:
        self.page.call("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", code=code, key=code)

    def tap(self, code: str) -> None:
        self.key(code, True)
        self.key(code, False)

    def pass_frames(self, count: int) -> None:
        self.page.evaluate(f"(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame) }})()")

    def has_printed(self, pattern: str) -> re.Match[str] | None:
        """Uses up the lines as far as the first that matches."""
        self.page.evaluate("0")
        while self.page.events:
            event = self.page.events.popleft()
            if event.get("method") == "Runtime.consoleAPICalled":
                self.lines.append(str(event["params"]["args"][0].get("value")))
                print(self.lines[-1], flush=True)
        for number, line in enumerate(self.lines):
            if found := re.fullmatch(pattern, line):
                del self.lines[: number + 1]
                return found
        return None

    def wait_for(self, pattern: str) -> re.Match[str]:
        return self.page.wait_until(f"the page printed '{pattern}'", lambda: self.has_printed(pattern))

    def expect(self, *patterns: str) -> None:
        for pattern in patterns:
            self.wait_for(pattern)

    def screenshot(self, path: Path) -> "Picture":
        path.write_bytes(base64.b64decode(self.page.call("Page.captureScreenshot")["data"]))
        return Picture(path)


class Picture:
    def __init__(self, path: Path) -> None:
        ppm = subprocess.run(["convert", path, "-depth", "8", "ppm:-"], stdout=subprocess.PIPE, check=True).stdout
        _, size, _, self.bytes = ppm.split(b"\n", 3)
        self.width, self.height = map(int, size.split())

    def at(self, x: int, y: int) -> Color:
        start = 3 * (y * self.width + x)
        return tuple(self.bytes[start : start + 3])

    def find(self, color: Color, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
        return [(x, y) for y in range(top, bottom) for x in range(left, right) if self.at(x, y) == color]


@contextlib.contextmanager
def visit(html: Path, renderer: str, width: int, height: int) -> Iterator[Player]:
    with open_page() as page, serve(Files, html.parent) as address:
        player = Player(page)
        player.resize(width, height)
        page.call("Page.navigate", url=f"{address}/{html.name}?renderer={renderer}")
        page.wait_until("the game began", lambda: page.evaluate("document.activeElement?.id == 'canvas'"))
        player.pass_frames(3)
        yield player
