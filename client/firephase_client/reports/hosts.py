"""What `firephase discover` says of the hosts that it found."""

from collections.abc import Iterator, Sequence

from firephase.locales import _
from firephase_client.connection.discovery import LanHost
from firephase_client.reports.columns import Words, columns, dim


def host_lines(hosts: Sequence[LanHost]) -> Iterator[Words]:
    """Yields a line for each host, and then how to go there."""
    if not hosts:
        yield _("No host was found. Some networks block this: ask the host for his address.")
        return
    yield from columns(
        [
            (host.name, host.address, host.ssh or "", dim(_("password") if host.locked else ""))
            for host in hosts
        ]
    )
    yield _("To play:   firephase join {address}").format(address=hosts[0].address)
