"""Files that a request may name: tables, word lists and models."""

import threading
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from paraeval_client.errors import InputError
from paraeval_client.inputs import note_input

Kind = Literal["table", "stopwords", "model", "encoder"]
Loaded = TypeVar("Loaded")
Wanted = TypeVar("Wanted", bound=Hashable)


class Resources:
    """Resolves names to files, and loads each file once.

    A server's clients choose among the names that its operator gave. In-process, `allow_paths`
    lets a path stand for itself.
    """

    def __init__(
        self, named: Mapping[Kind, Mapping[str, Path]] | None = None, *, allow_paths: bool = False
    ) -> None:
        self.allow_paths = allow_paths
        self._named = named or {}
        self._loaded: dict[tuple[Callable[[Path], Any], Path], tuple[int, Any]] = {}
        self._models: dict[Hashable, Any] = {}
        self._lock = threading.RLock()
        self.loads_models = True
        """A server clears this once it has loaded those that its operator asked for."""

    def named(self, kind: Kind) -> Mapping[str, Path]:
        return self._named.get(kind, {})

    def locate(self, kind: Kind, name: str) -> Path:
        if name in self.named(kind):
            return self.named(kind)[name]
        if self.allow_paths:
            return Path(name).expanduser()
        known = ", ".join(self.named(kind)) or "none"
        raise InputError(
            f"the server has no {kind} named {name!r} (its operator has added: {known}); "
            f"add one with `paraeval serve --{kind} NAME=PATH`"
        )

    def load(self, path: Path, loader: Callable[[Path], Loaded]) -> Loaded:
        """Return `loader(path)`. In-process a changed file loads again; a server keeps it."""
        if self.allow_paths:
            note_input(path)
        stamp = path.stat().st_mtime_ns if self.allow_paths and path.exists() else 0
        kept = self._loaded.get((loader, path))
        if kept is None or kept[0] != stamp:
            with self._lock:
                kept = self._loaded.get((loader, path))
                if kept is None or kept[0] != stamp:
                    kept = self._loaded[loader, path] = (stamp, loader(path))
        return cast(Loaded, kept[1])

    def load_model(self, name: str, wanted: Wanted, loader: Callable[[Wanted], Loaded]) -> Loaded:
        """Return `loader(wanted)`, which may download, and keep it for good."""
        if wanted not in self._models:
            if not self.loads_models:
                raise InputError(
                    f"the server has not loaded {name!r} as this spec needs it; its operator can "
                    "add the spec to `paraeval serve --neural SPEC`"
                )
            with self._lock:
                if wanted not in self._models:
                    self._models[wanted] = loader(wanted)
        return cast(Loaded, self._models[wanted])


LOCAL = Resources(allow_paths=True)
