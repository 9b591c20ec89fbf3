"""Usage: window.py WATCHER.html RENDERER. Checks input, resizing, timers and context loss in a page."""

import sys
from pathlib import Path

from player import Player, visit

BLACK, RED, LIME, BLUE, WHITE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
RENDERER = sys.argv[2]


def check_picture(player: Player, width: int, height: int) -> None:
    """The game is square, and the window wider."""
    player.pass_frames(3)
    picture = player.screenshot(Path(f"window-{RENDERER}.png"))
    assert (picture.width, picture.height) == (width, height)
    x, y = width // 2, height // 2
    seen = [picture.at(*place) for place in [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y), (x - y - 1, y)]]
    assert seen == [RED, LIME, BLUE, WHITE, BLACK], seen


def check_keys(player: Player) -> None:
    numbers = {"KeyZ": 29, "Digit0": 39, "Backslash": 49, "CapsLock": 57, "Pause": 72, "ArrowUp": 82,
               "NumpadEnter": 88, "NumpadDecimal": 99, "MetaRight": 231}
    for code, number in numbers.items():
        player.tap(code)
        player.expect(f"pressed key {number}", f"released key {number}")
    player.key("KeyA", True)
    player.expect("pressed key 4")
    player.page.evaluate("canvas.blur(), canvas.focus()")
    player.expect("released key 4")


def check_text(player: Player) -> None:
    alt, control, meta, shift = 1, 2, 4, 8
    presses = [("B", shift), ("Enter", 0), ("F2", 0), ("Dead", 0), ("c", control), ("v", meta), ("@", control | alt),
               (" ", 0), ("é", 0), ("船", 0), ("🚀", 0)]
    for key, modifiers in presses:
        for kind in ("keyDown", "keyUp"):
            player.page.call("Input.dispatchKeyEvent", type=kind, code="KeyB", key=key, modifiers=modifiers)
    player.page.call("Input.dispatchKeyEvent", type="keyDown", code="KeyB", key=".", autoRepeat=True)
    typed = ""
    while not typed.endswith("."):
        typed += player.wait_for("typed '(.*)'")[1]
    assert typed == "B@ é船🚀.", typed


def check_pointing(player: Player) -> None:
    """Takes a window of 400x200 CSS pixels."""
    call = player.page.call
    for number, button in enumerate(["left", "middle", "right"]):
        for kind in ("mousePressed", "mouseReleased"):
            call("Input.dispatchMouseEvent", type=kind, x=150, y=120, button=button, clickCount=1)
        player.expect(f"pressed button {number} at 25 60", f"released button {number}")
    call("Input.dispatchMouseEvent", type="mouseWheel", x=150, y=120, deltaX=0, deltaY=-100)
    player.expect("wheel away")
    call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": 280, "y": 20}])
    call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    player.expect("pressed button 0 at 90 10", "released button 0")


def check_gamepad(player: Player) -> None:
    """Chromium cannot be sent a gamepad's events, so the page is given a stand-in."""
    player.page.evaluate("""navigator.getGamepads = () => [null, {
        id: "", index: 1, connected: true, mapping: "standard", timestamp: 0, axes: [0, -1, 0, 0],
        buttons: Array.from({length: 17}, (_, i) => ({pressed: i == 9, value: i == 7 ? 0.5 : 0}))}], 0""")
    player.expect("start with stick -1 and trigger 0.5")
    player.page.evaluate("navigator.getGamepads = () => [], 0")
    player.expect("unplugged")


def check_loss(player: Player) -> None:
    player.page.evaluate("loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context'), 0")
    for frames_lost in (20, 2):
        player.page.evaluate("loser.loseContext()")
        player.pass_frames(frames_lost)
        assert not player.has_printed("reset|ended.*")
        player.page.evaluate("loser.restoreContext()")
        player.expect("reset")
        check_picture(player, 800, 400)
    player.tap("KeyL")
    player.expect("reset")
    check_picture(player, 800, 400)


def main() -> None:
    with visit(Path(sys.argv[1]), RENDERER, 300, 100) as player:
        player.expect(f"renderer {RENDERER}", "window 300x100 at 1")
        check_picture(player, 300, 100)
        player.resize(400, 200, 2)
        player.expect("window 800x400 at 2")
        check_picture(player, 800, 400)
        if RENDERER == "webgl":
            check_loss(player)
        check_keys(player)
        check_text(player)
        check_pointing(player)
        check_gamepad(player)
        player.tap("KeyT")
        player.expect("timer (answered|refused)")
        for state in ("on", "off"):
            player.tap("KeyF")
            player.expect(f"full screen {state}")
        player.tap("KeyQ")
        player.expect("ended Ok")


if __name__ == "__main__":
    main()
