"""A model's files, in a folder or from the Hugging Face hub, which is asked only on first use."""

import fnmatch
import json
import sys
from importlib.util import find_spec
from pathlib import Path

from paraeval.models.pinned import Pretrained
from paraeval_client.errors import InputError

CONFIG, TOKENIZER = "config.json", "tokenizer.json"
_WEIGHTS, _SHARD_INDEX = "model.safetensors", "model.safetensors.index.json"
_NO_WEIGHTS = "it has no safetensors weights; download it, and save it again with `save_pretrained`"
_VOCABULARIES = [TOKENIZER, "vocab.*", "*.model"]


def check_extra(user: str) -> None:
    """A metric checks this with its spec, so that a training job fails at once and not in hours."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            f"{user} needs `pip install 'paraeval[neural]'` (on the server, if remote)"
        )


def folder_of(wanted: Pretrained) -> Path:
    """Download whatever is missing. Raises a ValueError that says why that cannot be done."""
    folder = Path(wanted.name)
    if folder.is_dir():
        if not any((folder / name).is_file() for name in (_WEIGHTS, _SHARD_INDEX)):
            raise ValueError(_NO_WEIGHTS)
        return folder
    if folder.is_absolute() or wanted.name.startswith("."):
        raise ValueError("there is no such folder")
    try:
        return _cached(wanted) or _download(wanted)
    except ValueError:
        raise
    except Exception as error:  # The hub's HTTP library, and so its errors, differ by release.
        raise ValueError(
            f"it is no folder, and the Hugging Face hub did not provide it ({type(error).__name__})"
            "; check its name and the network, or download it elsewhere and name its folder"
        ) from None


def weight_files(folder: Path) -> list[Path]:
    if (folder / _WEIGHTS).exists() or not (folder / _SHARD_INDEX).exists():
        return [folder / _WEIGHTS]
    shards = json.loads((folder / _SHARD_INDEX).read_bytes())["weight_map"].values()
    return [folder / name for name in sorted(set(shards))]


def _cached(wanted: Pretrained) -> Path | None:
    """None if a download was never made, or was cut off."""
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(wanted.name, CONFIG, revision=wanted.revision)
    if not isinstance(config, str):
        return None
    folder, vocabularies = Path(config).parent, [TOKENIZER] if wanted.revision else _VOCABULARIES
    has_words = any(any(folder.glob(pattern)) for pattern in vocabularies)
    return folder if has_words and all(map(Path.exists, weight_files(folder))) else None


def _download(wanted: Pretrained) -> Path:
    """The weights come last, so that a folder that has them is whole."""
    import huggingface_hub as hub

    every = hub.model_info(wanted.name, revision=wanted.revision).siblings
    names = [each.rfilename for each in every if "/" not in each.rfilename]
    if _WEIGHTS not in names and _SHARD_INDEX not in names:
        raise ValueError(_NO_WEIGHTS)
    weights = [_WEIGHTS] if _WEIGHTS in names else fnmatch.filter(names, "*.safetensors")
    addresses = (hub.hf_hub_url(wanted.name, name, revision=wanted.revision) for name in weights)
    megabytes = sum(hub.get_hf_file_metadata(each).size for each in addresses) / 1e6
    print(
        f"paraeval: downloading {wanted.name} ({megabytes:,.0f} MB); later runs reuse it",
        file=sys.stderr,
    )
    for name in [*(name for name in names if name.endswith((".json", ".txt", ".model"))), *weights]:
        file = hub.hf_hub_download(wanted.name, name, revision=wanted.revision)
    return Path(file).parent
