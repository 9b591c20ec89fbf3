"""Checks that the errands and the random sequences make every call that takes a device or one of its objects."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TAKES_AN_OBJECT = r"(xn_\w+)\(\s*xn_(?:device|sprite_batch|primitive_batch|vertex_writer|post_chain) \*"


def main() -> int:
    headers = "".join(path.read_text() for path in HERE.parents[1].glob("include/xenna/*.h"))
    sources = "".join(path.read_text() for path in [*HERE.glob("errands*.c"), HERE / "call_sequences.c"])
    calls = set(re.findall(TAKES_AN_OBJECT, headers))
    missing = calls - set(re.findall(r"(xn_\w+)\(", sources))
    print(f"{len(calls)} calls, of which no errand makes {sorted(missing)}")
    return 0 if calls and not missing else 1


if __name__ == "__main__":
    sys.exit(main())
