"""What BLEU, chrF and TER share as metrics that sacrebleu defines."""

import functools
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import ClassVar

from paraeval.languages.codes import Tag
from paraeval.metrics.contract import Metric, Prepared
from paraeval_client.errors import InputError

_THAI = "\u0e00"
"""The first code point of any script without spaces."""


@dataclass(frozen=True, kw_only=True)
class SacreMetric(Metric[Prepared]):
    maximum: ClassVar[float | None] = 100.0

    @abstractmethod
    def sacrebleu_settings(self) -> dict[str, object]:
        """The fields of sacrebleu's signature, in its order."""

    def depends_on(self, found: Tag) -> bool:
        """sacrebleu's defaults suit every script with spaces."""
        return found.is_unspaced

    def may_depend_on_language(self, sample: Sequence[str]) -> bool:
        return self.unspaced_remedy is not None and max("".join(sample), default="") >= _THAI

    @property
    def splits_letters(self) -> bool:
        """Whether each unspaced letter is made a word first, which sacrebleu cannot do."""
        return False

    def settings(self) -> dict[str, object]:
        return self.options() | ({"words": "letters"} if self.splits_letters else {})

    def sacrebleu_signature(self, references: int | None) -> str:
        if self.splits_letters:
            return ""
        return f"nrefs:{references or 'var'}|{self._sacrebleu_fields}"

    def require_between(self, option: str, least: float, most: float) -> None:
        if not least <= (value := getattr(self, option)) <= most:
            raise InputError(f"{self.name}: {option} must be from {least} to {most}, not {value}")

    @functools.cached_property
    def _sacrebleu_fields(self) -> str:
        settings = self.sacrebleu_settings() | {"version": _sacrebleu_version()}
        return "|".join(
            f"{name}:{('no', 'yes')[value] if isinstance(value, bool) else value}"
            for name, value in settings.items()
        )


@functools.cache
def _sacrebleu_version() -> str:
    return version("sacrebleu")
