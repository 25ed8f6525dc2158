"""Addresses: `HOST:PORT`, `[IPV6]:PORT` or `unix:PATH`."""

import ipaddress
import socket

from paraeval_client.errors import InputError

_MAX_PORT = 65535


def unix_path(address: str) -> str | None:
    if not address.startswith("unix:"):
        return None
    return address.removeprefix("unix:").removeprefix("//")


def host_and_port(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or int(port) > _MAX_PORT:
        raise InputError(f"{address!r} is not an address; write HOST:PORT or unix:PATH")
    return host.strip("[]"), int(port)


def is_local(address: str) -> bool:
    """Whether traffic to this address stays on the machine."""
    if unix_path(address) is not None:
        return True
    host = host_and_port(address)[0]
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def look_up(addresses: tuple[str, ...]) -> list[str]:
    """Return the numeric addresses of several replicas. gRPC looks a single name up itself."""
    if len(addresses) == 1 or any(unix_path(address) is not None for address in addresses):
        return []
    return [
        f"[{ip}]:{port}" if ":" in ip else f"[::ffff:{ip}]:{port}"
        for host, port in map(host_and_port, addresses)
        for ip in _resolve(host)
    ]


def target(addresses: tuple[str, ...], numeric: list[str]) -> str:
    """Name the addresses as one gRPC target, which can list only paths or numeric hosts."""
    if paths := [path for path in map(unix_path, addresses) if path is not None]:
        if len(paths) < len(addresses):
            raise InputError("replicas must be all Unix sockets or all HOST:PORT")
        return "unix:" + ",".join(paths)
    return "ipv6:" + ",".join(numeric) if numeric else f"dns:///{addresses[0]}"


def _resolve(host: str) -> list[str]:
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)]
    except socket.gaierror:  # A replica that is down may have lost its name too.
        return []
