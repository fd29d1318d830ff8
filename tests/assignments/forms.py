"""Fills in forms as a browser with no JavaScript would."""

from classroom.people import idle
from tests.reports.pages import read


def as_sent(page, form="stack new-session"):
    """What a browser would send for the form as it stands."""
    sent = {}
    for field in page.one("class", form).all("name"):
        name, kind = field.attributes["name"], field.attributes.get("type")
        if kind == "submit" or "disabled" in field.attributes:
            continue
        if field.tag == "select":
            sent[name] = (field.all("selected") or field.all("value"))[0].attributes["value"]
        elif kind in ("radio", "checkbox") and "checked" not in field.attributes:
            continue
        elif name in ("classes", "chosen"):
            sent.setdefault(name, []).append(field.attributes["value"])
        else:
            sent[name] = field.attributes.get("value", "on" if kind == "checkbox" else "")
    del sent["csrfmiddlewaretoken"]
    return sent


def filled(client, address, form="stack new-session", **changes):
    """The form, with `None` for a box that is unticked."""
    sent = as_sent(read(client.get(address)), form) | changes
    return {name: value for name, value in sent.items() if value is not None}


def send(client, address, **changes):
    return client.post(address, filled(client, address, **changes))


def times(**typed):
    """Each as "date time"."""
    return {
        f"{name}_{place}": part
        for name, both in typed.items()
        for place, part in enumerate(both.split(" "))
    }


def unfolded(page):
    return [
        fold.attributes["data-fold"] for fold in page.all("data-fold") if "open" in fold.attributes
    ]


def become(client, user):
    client.force_login(user)
    signed_in = client.session
    idle.note_activity(signed_in)
    signed_in.save()
