"""What a task declares about itself, in the `__init__.py` of its folder.

A task names its modules and does not import them. Each is imported when it is first used, which
keeps numpy, scipy and gRPC out of `import paraeval` and `paraeval --help`.
"""

from typing import NamedTuple


class Command(NamedTuple):
    """A subcommand of `paraeval`."""

    module: str
    """Has `add_arguments(parser)` and `run(arguments)`, which imports whatever is slow to load."""
    summary: str


class Function(NamedTuple):
    """A public function of `paraeval`, which the server offers under the same name."""

    module: str
    call: str
    """The RPC that it answers, as `module:Class.name` in `paraeval_client.calls`."""
    warm: str = ""
    """If it has kernels, a `module:function` that takes the engine and runs a small sample."""
