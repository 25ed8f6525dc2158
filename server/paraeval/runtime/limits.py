"""How much one request may ask for."""

import os
from dataclasses import dataclass, fields

from paraeval_client.errors import InputError, LimitError


@dataclass(frozen=True)
class Limits:
    """Each limit can be set by the environment variable `PARAEVAL_MAX_<NAME>`."""

    characters: int = 500_000
    """In one hypothesis or reference."""
    words: int = 50_000
    """In one text, as the metric tokenises it. BLEU and chrF have no such limit."""
    slow_words: int = 2_000
    """The same for metrics whose time grows faster than the square of the length."""
    references: int = 1_000
    """For one segment."""
    segments: int = 10_000_000
    """In one call."""
    cells: int = 25_000_000
    """In one pairwise matrix."""
    source_characters: int = 2_000_000
    """In one source text."""

    @classmethod
    def from_environment(cls) -> "Limits":
        given = {}
        for limit in fields(cls):
            if value := os.environ.get(_variable(limit.name)):
                if not value.isdecimal():
                    raise InputError(f"{_variable(limit.name)} must be a number, not {value!r}")
                given[limit.name] = int(value)
        return cls(**given)

    def check(self, name: str, amount: int, subject: str) -> None:
        """Refuse a `subject` that holds `amount` of what the limit `name` counts."""
        if amount > getattr(self, name):
            raise LimitError(
                f"{subject} has {amount:,} {name.rpartition('_')[2]}, and the limit is "
                f"{getattr(self, name):,}; {_variable(name)} raises it (on the server, if remote)"
            )


def _variable(name: str) -> str:
    return f"PARAEVAL_MAX_{name.upper()}"
