"""Who a request or a socket comes from."""

from datetime import UTC, tzinfo
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from django.utils import translation


class Caller(NamedTuple):
    token_hash: str
    """Empty if the request had no cookie."""
    device_label: str
    address: str
    """As `address_key` gives it."""
    language: str = "en"
    zone: tzinfo = UTC
    """The one in which their days begin and end."""

    def reads(self, message: object) -> str:
        """A lazy message in their language, on a thread that serves callers of every language."""
        with translation.override(self.language):
            return str(message)


def address_key(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address
