"""The Spanish catalogue, and the pages that it makes."""

import ast
import gettext
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils import timezone, translation

from classroom.people.mail.letters import letter
from classroom.people.models import PasswordMail
from classroom.people.pictures import PICTURES
from classroom.play import referee, seating, snapshot
from classroom.play.screens import regions
from classroom.single_sign_on.models import Link
from classroom.single_sign_on.providers import Provider
from classroom.single_sign_on.refusals import Reason
from tests.factories import make_staff, make_student
from tests.operations.school_year.test_rollover import Fields
from tests.play.tables import Playing, assign
from tests.reports.lessons import attempts
from tests.servers import CHECKOUT, clean_environment

CATALOGUE = CHECKOUT / "classroom/locale/es/LC_MESSAGES/django.po"
FORM_KEY = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")  # new each time it is drawn
PLACEHOLDER_OR_MARKUP = re.compile(r"%\(\w+\)\w|%.?|<[^>]*>?|&\w+;")


def entries(path):
    """Each entry of a .po file, as a dict from keyword to text. The header is left out."""
    found = []
    for block in path.read_text(encoding="utf-8").split("\n\n")[1:]:
        entry = {}
        for keyword, strings in re.findall(r'^(msg\S+) ((?:".*"\n?)+)', block, re.MULTILINE):
            entry[keyword] = "".join(map(ast.literal_eval, strings.splitlines()))
        found.append(entry)
    return found


def source_of(entry):
    return entry.get("msgctxt"), entry.get("msgid"), entry.get("msgid_plural")


def forms(entry):
    """(English, Spanish), for the singular and any plural."""
    if "msgid_plural" in entry:
        return [(entry["msgid"], entry["msgstr[0]"]), (entry["msgid_plural"], entry["msgstr[1]"])]
    return [(entry["msgid"], entry["msgstr"])]


PAIRS = [pair for entry in entries(CATALOGUE) if entry for pair in forms(entry)]


def test_the_catalogue_has_exactly_the_marked_strings(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("No GNU gettext: install the gettext package.")
    for folder in ("classroom", "templates"):
        leave_out = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(CHECKOUT / folder, tmp_path / folder, ignore=leave_out)
    (tmp_path / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "--locale=es"]
    subprocess.run(command, cwd=tmp_path, env=clean_environment(), check=True)

    marked = set(map(source_of, entries(tmp_path / "locale/es/LC_MESSAGES/django.po")))
    assert marked ^ set(map(source_of, entries(CATALOGUE))) == set(), "Run scripts/translations."


def test_every_string_is_translated():
    assert [english for english, spanish in PAIRS if not spanish] == []
    fuzzy_obsolete_or_located = r"^#(?:,.*fuzzy|~|:).*\n.*"
    text = CATALOGUE.read_text(encoding="utf-8")
    assert re.findall(fuzzy_obsolete_or_located, text, re.MULTILINE) == []


def test_placeholders_and_markup_match():
    def parts(text):
        return sorted(PLACEHOLDER_OR_MARKUP.findall(text))

    assert [spanish for english, spanish in PAIRS if parts(english) != parts(spanish)] == []


def test_no_translation_can_end_an_attribute():
    """Templates trust a translation, and put many inside quotation marks."""
    assert [spanish for _, spanish in PAIRS if '"' in spanish] == []


def test_the_compiled_catalogue_is_the_written_one():
    written = {}
    for entry in entries(CATALOGUE):
        key = "\x04".join(entry[part] for part in ("msgctxt", "msgid") if part in entry)
        for number, (_, spanish) in enumerate(forms(entry)):
            written[(key, number) if "msgid_plural" in entry else key] = spanish
    with CATALOGUE.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)._catalog
    del compiled[""]

    assert compiled == written, "Run scripts/translations."


def test_no_two_pictures_share_a_name():
    with translation.override("es"):
        assert len({str(picture.label) for picture in PICTURES}) == len(PICTURES)


class Page(HTMLParser):
    """Sorts HTML into words for people, and attributes for styles, drawings and scripts."""

    WORDING = {"alt", "aria-label", "placeholder", "title"}
    WORDING |= {f"data-{name}" for name in ("none", "said", "say", "shout")}
    WORDING |= {f"data-{name}" for name in ("plus", "minus", "equals", "is-not", "times", "what")}
    # These hold tokens, clocks, the language itself, or names joined in it.
    VARYING = {"data-csrf", "data-digest", "data-player", "data-team", "href", "hx-get", "lang"}

    def __init__(self, html):
        super().__init__()
        self.texts, self.attributes = [], []
        self.feed(FORM_KEY.sub("", html))

    def handle_data(self, data):
        if self.cdata_elem != "script":
            self.texts.append(" ".join(data.split()))

    def handle_starttag(self, tag, attrs):
        self.texts += [value for name, value in attrs if name in self.WORDING and value]
        if dict(attrs).get("name") not in ("csrfmiddlewaretoken", "language"):
            skipped = self.WORDING | self.VARYING
            self.attributes += [(tag, *pair) for pair in attrs if pair[0] not in skipped]

    @property
    def words(self):
        texts = (text for text in self.texts if not re.search(r"[@/]", text))  # not addresses
        return set(re.findall(r"\b[^\W\d_]{2,}\b", " ".join(texts)))


# What may be the same in both languages: names, and the few words that Spanish shares.
SHARED = {
    *re.findall(r"\w+", "Tallyhand ArithmeTic Tic Snap It Up English Español JavaScript UTC lan"),
    *re.findall(r"\w+", "Ana Ruiz Ben Okafor Ada Field Tess Cole Owls Hillside Bolt Gizmo"),
    *re.findall(r"\w+", "bot bots Bots Compare extra No no Tab Total total"),
    *re.findall(r"\w+", "QR CSV csv xlsx zip OneRoster Clever"),
}


def assert_translated(english, spanish, *, names=()):
    english, spanish = Page(english), Page(spanish)
    assert (english.words & spanish.words) - SHARED - set(names) == set()
    # A decimal comma or a thousands separator in one of these would break a drawing or a script.
    assert spanish.attributes == english.attributes


def in_both(send, address, *data, status=200):
    pages = [send(address, *data, headers={"Accept-Language": code}) for code in ("en", "es-MX")]
    assert [page.status_code for page in pages] == [status, status], address
    return [page.text for page in pages]


@pytest.fixture(autouse=True)
def same_deals_every_run(monkeypatch):
    monkeypatch.setattr(referee, "new_seed", lambda: "a-seed")


@pytest.fixture
def provider(settings):
    """Is named on pages, and never called."""
    settings.PUBLIC_URL = "http://localhost"
    named = Provider("oidc", "Hillside", "https://id.school.test", "app", "hush", frozenset())
    settings.SINGLE_SIGN_ON = {"oidc": named}


@pytest.mark.usefixtures("provider")
def test_staff_pages_and_their_errors(client, administrator, teacher, school_class, ana):
    administrator.school = None  # of the whole district, and so able to add schools
    administrator.save()
    client.force_login(administrator)
    names = [school_class.code]
    twin = make_student(school_class, "Ana Ruiz")
    link = Link.objects.create(user=teacher, issuer="https://id.school.test", subject="1")
    for name, *about in [
        ("people:classes",),
        ("people:class", school_class.pk),
        ("people:cards", school_class.pk),
        ("people:child", school_class.pk, ana.pk),
        ("people:class_settings", school_class.pk),
        ("people:staff",),
        ("people:schools",),
        ("people:staff_member", teacher.pk),
        ("people:invite_all",),
        ("people:revoke_badge", school_class.pk, ana.pk),
        ("people:change_code", school_class.pk),
        ("assignments:list", school_class.pk),
        ("rosters:upload",),
        ("rosters:upload_to_class", school_class.pk),
        ("single_sign_on:links",),
        ("single_sign_on:unlink", link.pk),
        ("single_sign_on:child_email", school_class.pk, ana.pk),
        ("operations:move_child", school_class.pk, ana.pk),
        ("operations:class_duplicates", school_class.pk),
        ("operations:find_duplicate", ana.pk),
        ("operations:merge", ana.pk, twin.pk),
        ("operations:archive_class", school_class.pk),
        ("operations:roll_over_school", school_class.school_id),
    ]:
        assert_translated(*in_both(client.get, reverse(name, args=about)), names=names)

    for name, *about in [
        ("people:new_class",),
        ("people:new_staff",),
        ("people:new_school",),
        ("people:change_password",),
        ("assignments:new", school_class.pk),
    ]:
        wrong = {"email": "ana", "password": "123", "rounds": "1000", "game": "snap"}
        english, spanish = in_both(client.post, reverse(name, args=about), wrong)
        assert "Este campo es obligatorio." in spanish
        assert_translated(english, spanish, names=names)


def test_the_join_pages(client, school_class, ana):
    english, spanish = in_both(client.post, reverse("people:join_code"), {"code": "wrong"})
    assert "Ese no es el código." in spanish
    assert ("Español</a>" in english, "English</a>" in spanish) == (True, True)
    assert_translated(english, spanish)

    client.post(reverse("people:join_code"), {"code": school_class.code})
    assert_translated(*in_both(client.get, reverse("people:join_names")))
    assert_translated(*in_both(client.get, reverse("people:join_pictures", args=[ana.pk])))


@pytest.mark.parametrize(
    ("game", "options", "seen"),
    [
        ("arithmetic", {"level": 3}, ["estrella de color", "¿Cuánto vale esta carta?", "Decenas"]),
        ("snap", {}, ["con dos o tres cartas.", "Tus cuentas"]),
    ],
)
def test_a_table_and_its_reports(
    client, administrator, school_class, ana, ben, game, options, seen
):
    table, shown = Playing(assign(school_class, game, table_size=3, **options), ana, ben), []

    def screen(language):
        with translation.override(language):
            drawn = regions.draw(snapshot.take(table.table.pk), [ana.pk], table.now)
        return "".join(region.html for region in drawn.values())

    def check(state):
        shown.append(screen("es"))
        assert_translated(screen("en"), shown[-1])
        return state.over

    table.play_until(check)
    assert [words for words in seen if words not in "".join(shown)] == []

    attempts(make_student(school_class, "Ana Cole"), school_class, right=10, wrong=[1234])
    client.force_login(administrator)
    for name, *about in [
        ("hosting:board", table.assignment.pk),
        ("hosting:projector", table.assignment.pk),
        ("reports:replay", table.round.pk),
        ("reports:void_round", table.round.pk),
        ("reports:move", table.assignment.pk),
        ("reports:session", table.assignment.pk),
        ("reports:overview",),
        ("reports:class", school_class.pk),
    ]:
        english, spanish = in_both(client.get, reverse(name, args=about))
        assert_translated(english, spanish, names=[school_class.code])
    assert 'class="range-likely"' in spanish
    assert "<strong>1234</strong>" in spanish


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_the_lobby_and_the_score_pad(client, teacher, school_class, ana, ben, game):
    session = assign(school_class, game, grouping="random", score_pad=True)
    seating.arrive([ana], session.pk, timezone.now())
    pad = "play:pad_cards" if game == "arithmetic" else "play:pad_equation"
    for user, name, *about in [
        (teacher, "hosting:lobby", session.pk),
        (teacher, "hosting:lobby_place", session.pk, ana.pk),
        (teacher, "play:pad_type_up", session.pk, ben.pk),
        (ana, "play:home"),
        (ana, "play:wait", session.pk),
        (ben, pad, assign(school_class, game, way="cards").pk, ben.pk),
    ]:
        client.force_login(user)
        pages = in_both(client.get, reverse(name, args=about))
        assert_translated(*pages, names=[school_class.code])


def test_a_day_is_written_the_spanish_way(client, teacher, school_class):
    due = datetime(2099, 3, 6, 15, 30, tzinfo=UTC)
    homework = assign(school_class, way="own", due_at=due)
    client.force_login(teacher)

    english, spanish = in_both(client.get, reverse("hosting:board", args=[homework.pk]))

    assert "Due on Friday 6 March at 15:30." in english
    assert "Se cierra el viernes 6 de marzo a las 15:30." in spanish


def test_badges_and_asking_to_be_let_in(client, teacher, school_class, ana):
    assert_translated(*in_both(client.get, reverse("people:badge")))
    old_badge = in_both(client.post, reverse("people:badge"), {"badge": "old"}, status=403)
    assert_translated(*old_badge)

    client.post(reverse("people:join_code"), {"code": school_class.code})
    pad = reverse("people:join_pictures", args=[ana.pk])
    client.post(pad, {"teacher": "ask"})
    english, spanish = in_both(client.get, pad)
    assert "Muestra este número a tu profe." in spanish
    assert_translated(english, spanish)

    desk = Client()
    desk.force_login(teacher)
    english, spanish = in_both(desk.get, reverse("people:class", args=[school_class.pk]))
    assert "Dejar entrar" in spanish
    assert_translated(english, spanish, names=[school_class.code])


def test_an_invitation(client, administrator, school):
    newcomer = make_staff(school, "Ben Okafor")
    mail = PasswordMail(
        user=newcomer, asked_by=administrator, kind=PasswordMail.Kind.INVITATION, language="en"
    )
    english = letter(mail, "/password/token/", "tallyhand@school.example")
    mail.language = "es"
    spanish = letter(mail, "/password/token/", "tallyhand@school.example")

    assert spanish.subject == "Su invitación a Tallyhand"
    # A paragraph each, because `Page` passes over any text that holds an address.
    assert_translated(*(each.body.replace("\n", "<p>") for each in (english, spanish)))
    assert_translated(*in_both(client.get, reverse("people:forgotten")))


@pytest.mark.parametrize("page", ["refused", "refused_child"])
def test_every_refusal_of_a_school_account(rf, page):
    def drawn(reason, language):
        context = {"provider": "Hillside", "reason": reason, "request": rf.get("/")}
        with translation.override(language):
            return render_to_string(f"single_sign_on/{page}.html", context)

    for reason in Reason:
        assert_translated(drawn(reason, "en"), drawn(reason, "es"), names=["use"])  # Spanish too


def test_an_import_from_preview_to_finish(client, teacher, school_class, ana):
    client.force_login(teacher)
    upload = reverse("rosters:upload_to_class", args=[school_class.pk])
    listed = "Nombre,Apellidos\nBen,Okafor\nBen,Okafor\n"
    previews = []
    for language in ("en", "es"):  # a plan is worded when it is made
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        file = SimpleUploadedFile("Owls.csv", listed.encode())
        previews.append(client.post(upload, {"file": file}, follow=True))

    english, spanish = (page.text for page in previews)
    for words in ["Altas: 2 estudiantes", "Se incorpora a Owls.", "1 estudiante no está"]:
        assert words in spanish
    assert Page(english).words & Page(spanish).words <= SHARED | {"Nombre", "Apellidos"}

    form = previews[-1].context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    address = previews[-1].request["PATH_INFO"]
    assert "Importación terminada" in client.post(address, shown | {"apply": ""}, follow=True).text


def test_a_class_is_rolled_over_and_archived(client, teacher, school_class, ana):
    today, a_while = timezone.localdate(), timedelta(days=100)
    school_class.school.years.update(
        name="2030", starts_on=today - a_while, ends_on=today + a_while
    )
    client.force_login(teacher)
    address = reverse("operations:roll_over_class", args=[school_class.pk])
    chosen = Fields(client.get(address)).data
    english, spanish = in_both(client.post, address, chosen)
    assert "Pasar ya al nuevo año" in spanish
    assert_translated(english, spanish)

    client.post(reverse("operations:archive_class", args=[school_class.pk]), follow=True)
    archived = reverse("operations:archived_class", args=[school_class.pk])
    english, spanish = in_both(client.get, archived)
    assert "Recuperar" in spanish
    assert_translated(english, spanish)
