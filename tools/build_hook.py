"""Has hatchling compile the kernels: into a wheel, or beside the sources of an editable install."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        folder = Path(self._scratch.name)
        flags = [] if version == "editable" else ["--wheel", str(folder)]
        subprocess.run([sys.executable, "-m", "tools.kernels", *flags], cwd=self.root, check=True)
        build_data.update(pure_python=False, infer_tag=True)
        for file in filter(Path.is_file, folder.rglob("*")):
            build_data["force_include"][str(file)] = file.relative_to(folder).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
