"""Who a request or a socket comes from."""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple


class Caller(NamedTuple):
    token_hash: str
    """Empty if the request had no cookie."""
    device_label: str
    address: str
    """As `address_key` gives it."""


def address_key(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address
