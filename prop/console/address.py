"""Where a phone finds the console."""

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def address_of(lan: bool, port: int) -> str:
    return f"{_lan_address() if lan else LOOPBACK}:{port}"


def _lan_address() -> str:
    """Wi-Fi first, since that is where phones are. Loopback until there is a network."""
    import ifaddr

    found = [
        (adapter.name.startswith(_VIRTUAL), not adapter.name.startswith("wl"), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else LOOPBACK
