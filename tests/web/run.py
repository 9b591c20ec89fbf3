#!/usr/bin/env python3
"""Usage: run.py PROGRAM.js [ARGUMENT...]

Runs an Emscripten program in headless Chromium as if it were a native one. It gets the variables XN_*, CI and
MONOGAME_DIR, and sees the paths in XN_TEST_READS. What it leaves in the folder XN_TEST_WRITES is copied back.
"""

import json
import os
import secrets
import sys
from pathlib import Path
from urllib.parse import unquote

from browser import Files, open_page, serve

READS = [Path(os.path.abspath(path)) for path in os.environ.get("XN_TEST_READS", "").split(":") if path]
WRITES = Path(os.path.abspath(os.environ["XN_TEST_WRITES"])) if os.environ.get("XN_TEST_WRITES") else None
HOST = f"/{secrets.token_hex()}"  # so that no other program on this machine reaches the files
PAGE = b'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'


class HostFiles(Files):
    """Serves the program's folder, an empty page at /, and the host's files under HOST."""

    def host_path(self) -> Path | None:
        return Path(os.path.normpath(unquote(self.path[len(HOST) :]))) if self.path.startswith(HOST + "/") else None

    def answer(self, status: int, body: bytes = b"", kind: str = "text/plain; charset=x-user-defined") -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        path = self.host_path()
        if not path:
            return self.answer(200, PAGE, "text/html") if self.path == "/" else super().do_GET()
        is_readable = any(path.is_relative_to(root) for root in READS)
        if is_readable and path.is_file():
            return self.answer(200, b"f" + path.read_bytes())
        is_folder = path.is_dir() and (is_readable or any(root.is_relative_to(path) for root in READS))
        return self.answer(200, b"d" if is_folder else b"-")

    def do_PUT(self) -> None:
        path = self.host_path()
        if not path or not WRITES or not path.is_relative_to(WRITES):
            return self.answer(403)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        return self.answer(200)


def main() -> int:
    program = Path(sys.argv[1]).resolve()
    job = {
        "program": program.name,
        "arguments": sys.argv[2:],
        "variables": {k: v for k, v in os.environ.items() if k.startswith("XN_") or k in ("CI", "MONOGAME_DIR")},
        "host": HOST,
        "folder": os.getcwd(),
        "writes": str(WRITES or ""),
    }
    with open_page() as page, serve(HostFiles, program.parent) as address:
        page.call("Runtime.addBinding", name="tellHost")
        page.call("Page.navigate", url=address)
        page.wait_until("the page loaded", lambda: page.evaluate("location.port && document.readyState == 'complete'"))
        page.evaluate(f"{Path(__file__).with_name('host.js').read_text(encoding='utf-8')}\nlaunch({json.dumps(job)})")
        while True:
            event = page.next_event()
            if event.get("method") != "Runtime.bindingCalled":
                continue
            kind, value = json.loads(event["params"]["payload"])
            if kind == "exit":
                return int(value)
            print(value, file=sys.stdout if kind == "out" else sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main())
