"""Usage: play.py GAME.html RENDERER. Plays Pearl Diver to its end with real key events, and keeps screenshots."""

import sys
from pathlib import Path

from player import Picture, Player, visit

RENDERER = sys.argv[2]
SCALE, GOLD, HULL = 2, (255, 215, 0), (255, 201, 51)


def look(player: Player, name: str) -> Picture:
    player.pass_frames(2)
    return player.screenshot(Path(f"{RENDERER}-{name}.png"))


def shows_heading(picture: Picture) -> bool:
    return len(picture.find(GOLD, 80 * SCALE, 40 * SCALE, 240 * SCALE, 64 * SCALE)) > 1000


def depth_of_submarine(picture: Picture) -> float:
    hull = picture.find(HULL, 0, 14 * SCALE, 80 * SCALE, 180 * SCALE)
    assert len(hull) > 20, "there is no submarine"
    return sum(y for _, y in hull) / len(hull) / SCALE


def hold(player: Player, code: str, frames: int) -> None:
    player.key(code, True)
    player.pass_frames(frames)
    player.key(code, False)


def pause(player: Player) -> None:
    player.tap("KeyP")
    player.pass_frames(2)


def main() -> None:
    with visit(Path(sys.argv[1]), RENDERER, 320 * SCALE, 180 * SCALE) as player:
        assert player.page.evaluate("document.title") == "Pearl Diver"
        assert player.page.evaluate("!!canvas.getContext('webgl2')") == (RENDERER == "webgl")
        assert shows_heading(look(player, "title"))

        # The game is paused for each look, so that a slow machine does not let a hazard arrive.
        player.tap("Space")
        hold(player, "ArrowUp", 20)
        pause(player)
        high = look(player, "paused")
        assert shows_heading(high)
        pause(player)
        hold(player, "ArrowDown", 30)
        pause(player)
        assert depth_of_submarine(look(player, "lower")) > depth_of_submarine(high) + 10
        pause(player)
        assert not shows_heading(look(player, "diving"))

        def sweep() -> bool:
            hold(player, "ArrowUp", 45)
            hold(player, "ArrowDown", 45)
            ending = player.has_printed(r"Game over: score (\d+), best \d+")
            if ending and ending[1] == "0":
                player.tap("Space")
            return ending is not None and ending[1] != "0"

        player.page.wait_until("a dive ended with a score", sweep)
        assert shows_heading(look(player, "over"))
        player.tap("Escape")
        player.page.wait_until("the game quit", lambda: "has ended" in player.page.evaluate("ending.textContent"))


if __name__ == "__main__":
    main()
