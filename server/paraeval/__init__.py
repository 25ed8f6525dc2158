"""ParaEval in-process. `paraeval_client.Client` offers the same functions from a server."""

from importlib import import_module
from typing import Any

from paraeval.functions import FUNCTIONS

__version__ = "0.3.0"

# Imported on first use: numpy and scipy are slow to load.
_HOMES = {
    "Engine": "engine",
    "BatchScorer": "engine.batch_scorer",
    **dict.fromkeys(["score", "finalize", "pairwise", "explain", "list_metrics", "metric"], "api"),
    "list_tables": "tables.catalog",
    "mbr": "engine.selection",
    **FUNCTIONS,
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'paraeval' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"paraeval.{_HOMES[name]}"), name)
    return found
