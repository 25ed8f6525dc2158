"""Make the shipped weights and computed data again, and record what each was fitted to."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from paraeval_client.errors import InputError
from tools.fits.catalogue import FITS
from tools.fits.running import keep, refit, update


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fits", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="FIT",
        help=f"any of {', '.join(FITS)} (default: those that are out of date or behind)",
    )
    parser.add_argument(
        "--behind", metavar="REASON", help="fit nothing, and record that the named files are behind"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - FITS.keys():
        parser.error(f"no fit is called {min(unknown)!r}; there are {', '.join(FITS)}")
    action = refit if arguments.names else update
    if arguments.behind is not None:
        if not (arguments.names and arguments.behind.strip()):
            parser.error("--behind needs a reason, and the names of fits")
        action = partial(keep, reason=arguments.behind)
    # A process for each, since the package keeps in memory the files that an earlier fit replaced.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in sorted(arguments.names or FITS, key=list(FITS).index):
            print(f"{name}: ", end="", flush=True)
            try:
                print(pool.submit(action, name).result())
            except (FileNotFoundError, InputError) as error:
                parser.exit(2, f"{error}\ndocs/fitting.md says what each fit needs.\n")


if __name__ == "__main__":
    main()
