"""What `serve` prints once it is ready."""

from django.conf import settings

from classroom.operations import network
from classroom.people import first_start
from classroom.people.mail import delivery

READY = "Press Ctrl-C to stop."


def site_urls(port: int, *, lan: bool) -> list[str]:
    """Where people reach this server, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    hosts = network.lan_addresses() if lan else []
    return [f"http://{host}:{port}" for host in hosts or [network.LOOPBACK]]


def lines(port: int, *, lan: bool, ways_in: list[str]) -> list[str]:
    local_url = f"http://{network.LOOPBACK}:{port}"
    site_url, *others = site_urls(port, lan=lan)
    said = [f"Tallyhand is running at {local_url}/", f"Its data is in {settings.DATA_DIR}"]
    if site_url != local_url:
        said.append(f"Children go to {site_url}/join/")
        said.extend(f"            or {url}/join/" for url in others)
    elif lan:
        said.append("This computer has no network address yet, so other devices cannot reach it.")
    if not lan and not settings.BEHIND_HTTPS_PROXY:
        said.append("Only this computer can reach it. Add --lan to let children's devices in.")
    if settings.MAIL_SERVER and (problem := delivery.connection_problem(settings.MAIL_SERVER)):
        said.append(f"Cannot use the server in TALLYHAND_MAIL_URL, so email will wait: {problem}")
    if ways_in:
        said += ["", *ways_in]
    if path := first_start.setup_path():
        said += ["", "Create the first administrator with this one-time link:", site_url + path]
    return [*said, "", READY]
