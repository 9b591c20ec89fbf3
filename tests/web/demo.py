"""Usage: demo.py DEMO.html RENDERER. Checks that the demo's page draws its title and its planet."""

import sys
from pathlib import Path

from player import visit


def main() -> None:
    with visit(Path(sys.argv[1]), sys.argv[2], 960, 540) as player:
        picture = player.screenshot(Path(f"{sys.argv[2]}-demo.png"))
        assert len(picture.find((255, 255, 255), 32, 16, 300, 100)) > 2000
        assert sum(picture.at(560, 240)) > 200


if __name__ == "__main__":
    main()
