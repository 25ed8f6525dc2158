"""gRPC's standard health service, without its deadlock."""

import threading
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from grpc_health.v1.health import HealthServicer


class Health(HealthServicer):  # type: ignore[misc]
    """Forgets a watcher that has gone on a thread of its own.

    The library holds a lock until gRPC's one polling thread has sent a status, and would have that
    same thread take the lock when a watch ends. If the two meet, the whole server stops for good.
    """

    def Watch(self, request: Any, context: Any, send_response_callback: Any = None) -> Any:  # noqa: N802
        def add_callback(forget: Callable[[], None]) -> None:
            context.add_callback(threading.Thread(target=forget, daemon=True).start)

        deferring = SimpleNamespace(add_callback=add_callback)
        return super().Watch(request, deferring, send_response_callback)
