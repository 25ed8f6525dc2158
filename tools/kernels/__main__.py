"""Build this checkout's kernels. With PARAEVAL_BOUNDS_CHECKS=1 they check every index."""

import argparse
import os
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(_ROOT / "server"), str(_ROOT / "client")]  # They may not be installed yet.


def main() -> None:
    from paraeval.runtime.kernels import EXTENSION
    from tools.kernels.building import SUFFIX, Build, build_extension, kernel_modules
    from tools.kernels.platforms import this_platform

    parser = argparse.ArgumentParser("python -m tools.kernels", description=__doc__)
    parser.add_argument("--wheel", type=Path, metavar="FOLDER", help="write a wheel's module here")
    arguments = parser.parse_args()
    build = Build(
        objects=_ROOT / "build" / "kernels",
        platform=this_platform(),
        bounds_checks=not arguments.wheel and os.environ.get("PARAEVAL_BOUNDS_CHECKS") == "1",
        fingerprints=not arguments.wheel,
    )
    output = (arguments.wheel or _ROOT / "server") / (EXTENSION.replace(".", "/") + SUFFIX)
    build_extension(kernel_modules(_ROOT / "server" / "paraeval"), output, build)


if __name__ == "__main__":
    main()
