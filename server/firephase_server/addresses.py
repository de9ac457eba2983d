"""Where other people can reach this machine."""

import ipaddress

import ifaddr


def lan_addresses() -> list[str]:
    """IPv4, private networks first. Listing them sends no packet."""
    found = [
        ipaddress.ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in sorted(usable, key=lambda ip: not ip.is_private)]
