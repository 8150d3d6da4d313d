"""HTTP on a bare socket to the tests' own servers, so that a test can stall, hang up or never read."""

import socket

from tests.support.process import HOST, PATIENCE


def ask(server, path, body=None, *, length=None, address=None, cookie=""):
    """Sends a request, and returns its socket. `length` announces more of a body than is sent."""
    headers = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", f"Host: {HOST}", f"Cookie: {cookie}"]
    if body is not None:
        headers += ["Content-Type: application/json", f"Content-Length: {length or len(body)}"]
    if address:
        headers.append(f"X-Forwarded-For: {address}")
    connection = dial(server)
    connection.sendall("\r\n".join([*headers, "", ""]).encode() + (body or b""))
    return connection


def dial(server):
    return socket.create_connection((HOST, server.port), timeout=PATIENCE)


def status_of(connection):
    """None if the server closed it without an answer."""
    try:
        start = connection.recv(12)
    except ConnectionResetError:
        return None
    return int(start[9:]) if start else None
