"""Running `paraeval serve` on loopback, for benchmarks and tests."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from prometheus_client.parser import text_string_to_metric_families


class Server(NamedTuple):
    address: str
    process: subprocess.Popen[str]
    log: Path

    def events(self) -> list[dict[str, Any]]:
        lines = self.log.read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines if line.startswith("{")]

    def metric(self, name: str, **labels: str) -> float:
        """Sum a Prometheus metric's series that have these labels."""
        url = f"http://{self.events()[0]['prometheus']}/metrics"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
            families = text_string_to_metric_families(page.read().decode())
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )


@contextmanager
def running_server(*flags: object, lazy: bool = True, **variables: str) -> Iterator[Server]:
    """Run a server on a free port. A lazy one loads each metric when it is first used."""
    command = [sys.executable, "-m", "paraeval", "serve", "--exit-with-stdin"]
    command += ["--listen", "127.0.0.1:0", "--prometheus", "127.0.0.1:0", *["--warm"] * lazy]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            [*command, *map(str, flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env=os.environ | variables,
        ) as process,
    ):
        try:
            server = Server(process.stdout.readline().strip(), process, Path(log.name))
            if not server.address:
                raise RuntimeError(f"the server did not start: {server.log.read_text()}")
            yield server
            for event in server.events():
                if event["event"] == "fault":
                    print(event, file=sys.stderr)
        finally:
            process.kill()
