"""Headless Chromium, driven through its debugging pipe, and a loopback server for its pages."""

import contextlib
import fcntl
import functools
import json
import os
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, TypeVar

Message = dict[str, Any]
Answer = TypeVar("Answer")
PATIENCE = 600.0  # seconds of silence after which the page counts as hung
OPTIONS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu-watchdog",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Mesa, unlike Chromium's own SwiftShader, has timers and 16-bit channels.
    f"--use-angle={os.environ.get('XN_TEST_ANGLE', 'gl-egl')}",
    "--use-gl=angle",
    "--enable-gpu",
    "--ignore-gpu-blocklist",
]


class Files(SimpleHTTPRequestHandler):
    """A plain static server. With XN_TEST_ISOLATED set, it adds the headers that threads need."""

    def end_headers(self) -> None:
        if os.environ.get("XN_TEST_ISOLATED"):
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextlib.contextmanager
def serve(handler: Callable[..., BaseHTTPRequestHandler], folder: Path) -> Iterator[str]:
    """Gives the server's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


class Page:
    """One tab. What it sends between calls waits in `events`."""

    def __init__(self, commands: int, replies: int) -> None:
        self.commands, self.replies = commands, replies
        self.unread = b""
        self.calls = 0
        self.session: Message = {}
        self.events: deque[Message] = deque()
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Inspector.enable")

    def receive(self) -> Message:
        while b"\0" not in self.unread:
            if not select.select([self.replies], [], [], PATIENCE)[0]:
                raise TimeoutError("the page does not answer")
            if not (more := os.read(self.replies, 1 << 20)):
                raise EOFError("Chromium has ended")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: Message = json.loads(text)
        if message.get("method") == "Inspector.targetCrashed":
            raise RuntimeError("the page crashed")
        if message.get("method") == "Runtime.exceptionThrown":
            details = message["params"]["exceptionDetails"]
            raise RuntimeError(details.get("exception", {}).get("description", details["text"]))
        return message

    def next_event(self) -> Message:
        return self.events.popleft() if self.events else self.receive()

    def call(self, method: str, **params: object) -> Message:
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        result: Message = message["result"]
        return result

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait_until(self, what: str, holds: Callable[[], Answer | None]) -> Answer:
        deadline = time.monotonic() + PATIENCE / 2
        while not (answer := holds()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"it never happened that {what}")
            time.sleep(0.05)
        return answer


def kill_group(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextlib.contextmanager
def open_page() -> Iterator[Page]:
    its_input, commands = os.pipe()
    replies, its_output = os.pipe()

    def give_pipes() -> None:
        """Chromium wants them as descriptors 3 and 4."""
        moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
        os.dup2(moved[0], 3)
        os.dup2(moved[1], 4)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", *OPTIONS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that Chromium does not outlive a time limit
        process = subprocess.Popen(
            command,
            env={**os.environ, "TMPDIR": profile, "EGL_PLATFORM": "surfaceless", "DISPLAY": ""},
            stdout=subprocess.DEVNULL,
            stderr=None if os.environ.get("XN_TEST_VERBOSE") else subprocess.DEVNULL,
            close_fds=False,
            preexec_fn=give_pipes,
            start_new_session=True,
        )
        os.close(its_input)
        os.close(its_output)
        try:
            yield Page(commands, replies)
        finally:
            kill_group(process)
