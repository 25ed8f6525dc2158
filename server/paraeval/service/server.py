"""Starts the gRPC server, reports its health, and drains it when it is told to stop."""

import gc
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
import prometheus_client
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from paraeval import __version__
from paraeval.service import access, telemetry
from paraeval.service.calls import Gate, Handler
from paraeval.service.handlers import handlers
from paraeval.service.health import Health
from paraeval.service.heap import keep_heap_small
from paraeval.service.reference_sets import ReferenceSets
from paraeval.service.served_engine import ServedEngine
from paraeval.service.settings import Settings
from paraeval.service.warming import warm
from paraeval_client.addresses import host_and_port
from paraeval_client.errors import InputError
from paraeval_client.rpc import Rpc

_OPTIONS = {
    "grpc.so_reuseport": 0,
    "grpc.enable_channelz": 0,
    # Let clients check on us during a long call, and notice clients that have vanished.
    "grpc.http2.min_ping_interval_without_data_ms": 5_000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 60_000,
}
_SPARE_THREADS = 32
"""For health checks and refusals, when the server is full."""
_SWITCH_SECONDS = 0.001
"""By default a large call may keep the interpreter for 5 ms at each of a small one's steps."""
_EXIT_SECONDS = 1
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def serve(settings: Settings) -> None:
    """Run until SIGTERM. The address is printed on stdout once the server is ready."""
    started = time.monotonic()
    keep_heap_small()
    for number in _STOP_SIGNALS:  # Until it is ready, the server has nothing to drain.
        signal.signal(number, lambda *_: os._exit(0))
    if settings.exit_with_stdin:
        threading.Thread(target=_stop_at_end_of_input, daemon=True).start()
    telemetry.start_logging(settings.log_level)
    access.check_exposure(settings)
    engine = ServedEngine(settings)
    gate = Gate(engine, settings.max_calls, settings.max_memory_mb << 20)
    sets = ReferenceSets(settings.max_references_mb << 20)
    server = _grpc_server(settings)
    services = ["", *_add_handlers(server, gate, handlers(sets, engine.offered))]
    checks = Health()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    reflection.enable_server_reflection(
        [*services[1:], health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    address = access.bind(server, settings)
    prometheus = _export_metrics(settings.prometheus, gate, sets) if settings.prometheus else None
    for service in services:
        checks.set(service, health_pb2.HealthCheckResponse.NOT_SERVING)
    server.start()
    try:
        telemetry.log("starting", address=address, prometheus=prometheus, version=__version__)
        warm(engine, settings)
        gc.collect()
        gc.freeze()  # Full collections would otherwise walk every module's objects in mid-call.
        sys.setswitchinterval(_SWITCH_SECONDS)
        stop = threading.Event()
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda *_: os._exit(1) if stop.is_set() else stop.set())
        gate.closed_because = None
        for service in services:
            checks.set(service, health_pb2.HealthCheckResponse.SERVING)
        telemetry.log("ready", address=address, seconds=round(time.monotonic() - started, 1))
        print(address, flush=True)
        while not stop.wait(0.2):  # A signal may land on another thread, which wakes nobody.
            pass
        checks.enter_graceful_shutdown()
        _drain(server, gate, settings.drain_seconds)
    finally:
        server.stop(0).wait()


def _grpc_server(settings: Settings) -> grpc.Server:
    threads = settings.max_calls + _SPARE_THREADS
    options = _OPTIONS | {"grpc.max_receive_message_length": settings.max_message_mb << 20}
    return grpc.server(
        ThreadPoolExecutor(threads, thread_name_prefix="call"),
        interceptors=[access.TokenCheck(settings.tokens)] if settings.tokens else None,
        options=list(options.items()),
        maximum_concurrent_rpcs=threads,
    )


def _add_handlers(server: grpc.Server, gate: Gate, routes: dict[str, Handler]) -> list[str]:
    """Register the handlers, and return the names of their services."""
    services: dict[str, dict[str, Any]] = {}
    for route, handle in routes.items():
        rpc = Rpc(route)
        services.setdefault(rpc.service, {})[rpc.name] = gate.handler(rpc, handle)
    # gRPC tries the services in order, and latency matters most for scoring.
    names = sorted(services, key=lambda name: not name.endswith(".Scoring"))
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, services[name]) for name in names]
    )
    return names


def _export_metrics(address: str, gate: Gate, sets: ReferenceSets) -> str:
    telemetry.OPEN_CALLS.set_function(lambda: len(gate.calls))
    telemetry.READY.set_function(lambda: gate.closed_because is None)
    telemetry.REFERENCE_BYTES.set_function(lambda: sets.size)
    host, port = host_and_port(address)
    try:
        exporter, _ = prometheus_client.start_http_server(port, host)
    except OSError as error:
        raise InputError(f"--prometheus {address}: {error.strerror}") from None
    return f"{address.rpartition(':')[0]}:{exporter.server_port}"


def _drain(server: grpc.Server, gate: Gate, seconds: float) -> None:
    telemetry.log("draining", calls=len(gate.calls))
    gate.closed_because = "the server is stopping"
    # Python waits for its threads before it exits, and one may be deep in compiled code.
    last_resort = threading.Timer(seconds + _EXIT_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()
    stopped = server.stop(seconds)
    while not stopped.wait(0.1):
        if gate.is_idle():  # Open streams would use up the whole time. Clients reopen them.
            server.stop(1).wait()
    telemetry.log("stopped")


def _stop_at_end_of_input() -> None:
    while os.read(sys.stdin.fileno(), 4096):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
