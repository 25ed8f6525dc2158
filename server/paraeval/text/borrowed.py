"""The tokenizers that run in sacrebleu's own code, since they need dictionaries or models."""

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from paraeval_client.errors import InputError, LimitError

Borrowed = Literal["ja-mecab", "ko-mecab", "spm", "flores101", "flores200", "spBLEU-1K"]

_DOWNLOADED = ("spm", "flores101", "flores200", "spBLEU-1K")
_PACKAGES = {
    "ja-mecab": "'sacrebleu[ja]'",
    "ko-mecab": "'sacrebleu[ko]'",
    **dict.fromkeys(_DOWNLOADED, "sentencepiece"),
}
_LONGEST_STRETCH = 50_000
"""MeCab's time is quadratic in a run of characters of one script."""


class Tokenizer(NamedTuple):
    rewrite: Callable[[str], str]
    """Puts spaces between a text's tokens."""
    signature: str


def bleu_tokenizer(name: str, *, may_download: bool) -> Tokenizer:
    if name in _DOWNLOADED and not may_download:
        _require_model(name)
    return _load("flores101" if name == "spm" else name)


@functools.cache
def tercom_tokenizer(normalized: bool, no_punct: bool, asian: bool, cased: bool) -> Tokenizer:
    from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

    return _without_cache(TercomTokenizer(normalized, no_punct, asian, cased))


@functools.cache
def _load(name: str) -> Tokenizer:
    from sacrebleu import BLEU

    try:
        tokenizer = _without_cache(BLEU(tokenize=name).tokenizer)
    except (ImportError, RuntimeError):
        raise InputError(
            f"bleu: tokenize={name} needs `pip install {_PACKAGES[name]}`; tokenize=char does not"
        ) from None
    except (OSError, SystemExit) as error:  # sacrebleu exits when a download fails.
        raise InputError(f"bleu: the model of tokenize={name} could not be had: {error}") from None
    if name in _DOWNLOADED:
        return tokenizer
    return tokenizer._replace(rewrite=functools.partial(_run_mecab, tokenizer))


def _run_mecab(mecab: Tokenizer, text: str) -> str:
    if len(text) <= _LONGEST_STRETCH or max(map(len, text.split(" "))) <= _LONGEST_STRETCH:
        with contextlib.suppress(AttributeError):  # Past its own limit MeCab gives sacrebleu None.
            return mecab.rewrite(text)
    raise LimitError(
        f"bleu: the text of {len(text):,} characters that begins {text[:20]!r} is too long for "
        f"MeCab, which takes {_LONGEST_STRETCH:,} between spaces; split it, or use tokenize=char"
    )


def _require_model(name: str) -> None:
    from sacrebleu.tokenizers.tokenizer_spm import SPM_MODELS
    from sacrebleu.utils import SACREBLEU_DIR

    if not Path(SACREBLEU_DIR, "models", Path(SPM_MODELS[name]["url"]).name).exists():
        raise InputError(
            f"bleu: the server lacks the model of tokenize={name} and downloads nothing for a "
            "client; its operator fetches the model by scoring once with that option in-process"
        )


def _without_cache(tokenizer: Any) -> Tokenizer:
    """sacrebleu remembers the last 65,536 texts, which a long-lived server must not."""
    tokenize = tokenizer.__call__.__wrapped__
    return Tokenizer(lambda text: tokenize(tokenizer, text.rstrip()), tokenizer.signature())
