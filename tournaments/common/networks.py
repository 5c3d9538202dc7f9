"""This computer's networks, and which of them the phones are on."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
import psutil

from tournaments.common import notes

# Containers, virtual machines and VPNs have addresses too, but phones are seldom on their networks.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|hyper-v|virtualbox|vmware|vpn|tailscale|wireguard|zerotier|parallels",
    re.IGNORECASE,
)
_reached_since_start: set[str] = set()


@dataclass(frozen=True)
class Network:
    # This computer's address on it.
    ip: str
    name: str
    virtual: bool
    # By the organiser, as the hall's.
    chosen: bool
    # By a phone.
    reached: bool


def networks() -> list[Network]:
    """Those that are up, with the likeliest first. They are found without sending anything."""
    # Windows keeps the address of an adapter whose cable is out.
    down = {name for name, adapter in psutil.net_if_stats().items() if not adapter.isup}
    chosen, reached = notes.read("hall-address"), notes.read("reached-address")
    found = [
        Network(
            ip=ip.ip,
            name=ip.nice_name,
            virtual=any(map(_VIRTUAL.search, (adapter.nice_name, ip.nice_name))),
            chosen=ip.ip == chosen,
            reached=ip.ip == reached,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.nice_name not in down and _leads_out(IPv4Address(ip.ip))
    ]
    return sorted(found, key=_likelihood, reverse=True)


def note_reached(ip: str) -> None:
    """The first address that is reached stays while it is up, so that QR codes do not waver."""
    if ip not in _reached_since_start:
        current = networks()
        if not any(one.reached and one.ip in _reached_since_start for one in current):
            notes.try_write("reached-address", ip)
        _reached_since_start.add(ip)


def _leads_out(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_link_local)


def _likelihood(network: Network) -> tuple[bool, ...]:
    ip = IPv4Address(network.ip)
    return network.chosen, network.reached, not network.virtual, ip.is_private, ip.packed[0] == 192
