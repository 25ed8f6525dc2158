"""Parses metric specs, checks a request, runs metrics and sums a streamed corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paraeval.engine.core import LOCAL_ENGINE, Engine
    from paraeval.engine.measurement import Measurement
    from paraeval.engine.references import References

__all__ = ["LOCAL_ENGINE", "Engine", "Measurement", "References"]


def __getattr__(name: str) -> Any:
    """Import these on first use, so that `score --server` can use `corpus` without numpy."""
    if name not in __all__:
        raise AttributeError(f"module 'paraeval.engine' has no attribute {name!r}")
    return getattr(import_module("paraeval.engine.core"), name)
