"""The public name of the limits that an `Engine` takes."""

from paraeval.runtime.limits import Limits

__all__ = ["Limits"]
