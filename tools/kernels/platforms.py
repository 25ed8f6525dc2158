"""What LLVM and the linker must be told about a kind of machine."""

import platform
import sys
import sysconfig
from typing import NamedTuple

_ARCHITECTURES = {"amd64": "x86_64", "arm64": "aarch64", "ppc64le": "powerpc64le"}
# The oldest of each system that NumPy's own wheels run on: in LLVM's words, and in the linker's.
_SYSTEMS = {
    "linux": ("unknown-linux-gnu", "linux-gnu.2.28"),
    "darwin": ("apple-macosx11.0", "macos.11.0"),
    "win32": ("pc-windows-gnu", "windows-gnu"),
}


class Platform(NamedTuple):
    architecture: str
    system: str

    @property
    def triple(self) -> str:
        return f"{self.architecture}-{_SYSTEMS[self.system][0]}"

    @property
    def processor(self) -> str:
        """What NumPy also asks for. Every x86 processor made since 2011 has it."""
        return "x86-64-v2" if self.architecture == "x86_64" else "generic"

    @property
    def linker_flags(self) -> list[str]:
        target = ["-target", f"{self.architecture}-{_SYSTEMS[self.system][1]}"]
        if self.system == "win32":
            library = f"python{sysconfig.get_config_var('py_version_nodot')}"
            return [*target, f"-L{sys.base_prefix}/libs", f"-l{library}"]
        # Python's own functions are found when it loads the module.
        return [*target, "-fallow-shlib-undefined", "-fno-compiler-rt"]


def this_platform() -> Platform:
    if sys.platform not in _SYSTEMS:
        raise SystemExit(f"ParaEval builds on Linux, macOS and Windows, and not on {sys.platform}")
    machine = platform.machine().lower()
    return Platform(_ARCHITECTURES.get(machine, machine), sys.platform)
