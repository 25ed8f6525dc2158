"""Make the shipped weights and computed data again, and record what each was fitted to."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from paraeval_client.errors import InputError
from tools.fits.catalogue import FITS
from tools.fits.running import refit, update


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fits", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="FIT",
        help=f"any of {', '.join(FITS)} (default: those that are out of date)",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - FITS.keys():
        parser.error(f"no fit is called {min(unknown)!r}; there are {', '.join(FITS)}")
    action = refit if arguments.names else update
    # A process for each, since the package keeps in memory the files that an earlier fit replaced.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in sorted(arguments.names or FITS, key=list(FITS).index):
            print(f"{name}: ", end="", flush=True)
            try:
                print(pool.submit(action, name).result())
            except (FileNotFoundError, InputError) as error:
                parser.exit(2, f"{error}\ndocs/architecture.md says what each fit needs.\n")


if __name__ == "__main__":
    main()
