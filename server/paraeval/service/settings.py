"""What an operator can set. The command line imports this, so it must load quickly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from paraeval.runtime.limits import Limits
from paraeval.runtime.resources import Kind


@dataclass(frozen=True, kw_only=True)
class Settings:
    """See `paraeval serve --help`."""

    listen: str = "127.0.0.1:50051"
    named: Mapping[Kind, Mapping[str, Path]] = field(default_factory=dict)
    only: Sequence[str] | None = None
    neural: Sequence[str] = ()
    warm: Sequence[str] | None = None
    threads: int | None = None

    limits: Limits = field(default_factory=Limits)
    max_calls: int = 256
    max_message_mb: int = 64
    max_memory_mb: int = 2048
    max_references_mb: int = 1024
    drain_seconds: int = 25

    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    tokens: Sequence[str] = field(default=(), repr=False)
    insecure: bool = False

    prometheus: str | None = None
    log_level: str = "info"
    exit_with_stdin: bool = False
