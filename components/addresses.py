"""Telling what is on this machine from what is elsewhere."""

import re
from ipaddress import ip_address


def is_url(location: str) -> bool:
    return bool(re.match(r"\w+://", location))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"
