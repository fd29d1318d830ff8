"""From the upload page to the class, for a small file at once and a large one through the queue."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from classroom.people import first_start
from classroom.people.actions.classes import end_enrolment
from classroom.people.models import District, Role, School, SchoolClass, User
from classroom.rosters import actions, apply, progress, tasks, work, writing
from classroom.rosters.models import Import, Parcel
from classroom.rosters.readers import limits
from classroom.rosters.scope import Scope
from tests import factories
from tests.rosters.files import children_in, clever_zip, export, person
from tests.servers import wait_until

LIST = "First name,Last name,Date of birth,Email\nBo,Lind,2019-03-17,bo@school.example\n"
ADMINISTRATORS = reverse("rosters:upload")


@pytest.fixture
def upload(client, teacher, school_class):
    client.force_login(teacher)

    def post(data=LIST, url=reverse("rosters:upload_to_class", args=[school_class.pk]), **fields):  # noqa: B008
        file = SimpleUploadedFile("list.csv", data.encode() if isinstance(data, str) else data)
        return client.post(url, {"file": file} | fields, follow=True)

    return post


@pytest.fixture
def queue(monkeypatch):
    """Makes every file large, and holds what would have gone to Celery."""
    queued = []
    monkeypatch.setattr(actions, "LARGE_BYTES", 0)
    monkeypatch.setattr(tasks.advance, "delay", queued.append)
    return queued


def address():
    return reverse("rosters:import", args=[Import.objects.get().pk])


def submit(page, **changes):
    """Post the preview's form as a browser would."""
    shown = {
        field.name: field.value() for field in page.context["form"] if field.value() is not None
    }
    fields = {name: value for name, value in (shown | changes).items() if value is not False}
    return page.client.post(address(), fields, follow=True)


def test_nothing_changes_until_the_preview_is_applied_and_then_the_file_is_gone(upload):
    preview = upload()
    assert ("Bo Lind" in preview.text, children_in("Owls")) == (True, [])
    stored = repr(
        [*Import.objects.values(), *map(bytes, Parcel.objects.values_list("sealed", flat=True))]
    )
    assert (
        "2019" in stored.replace(repr(Import.objects.get().changed_at), ""),
        "bo@" in stored,
    ) == (False, False)

    done = submit(preview, apply="")

    assert ("Imported" in done.text, children_in("Owls")) == (True, ["Bo Lind"])
    assert (Parcel.objects.count(), "Lind" in repr(list(Import.objects.values()))) == (0, False)


@pytest.mark.parametrize("providers", [{}, {"google": object()}])
def test_a_childs_email_is_kept_only_for_single_sign_on(upload, settings, providers):
    settings.SINGLE_SIGN_ON = providers

    submit(upload(), apply="")

    assert person("Bo").email == ("bo@school.example" if providers else None)


def test_a_changed_mapping_is_previewed_before_it_can_be_applied(upload):
    again = submit(upload(), column_0="family_name", column_1="given_name", apply="")
    assert ("Lind Bo" in again.text, children_in("Owls")) == (True, [])

    submit(again, apply="")

    assert children_in("Owls") == ["Lind Bo"]


def test_an_ambiguous_list_asks_and_cannot_be_applied_until_it_is_answered(upload):
    asking = upload("Bo,Lind\nIvy,Chen\n")
    assert ("Which holds first names" in asking.text, 'name="apply"' in asking.text) == (
        True,
        False,
    )

    answered = submit(asking, apply="")
    assert children_in("Owls") == []
    submit(answered, apply="")

    assert children_in("Owls") == ["Bo Lind", "Ivy Chen"]


def test_a_mapping_that_fails_can_be_put_right(upload):
    preview = upload("Name,Notes\nBo Lind,Fine\nIvy Chen,12\n")

    failed = submit(preview, column_0="", column_1="full_name")
    assert 'name="apply"' not in failed.text
    submit(submit(failed, column_0="full_name", column_1=""), apply="")

    assert children_in("Owls") == ["Bo Lind", "Ivy Chen"]


def test_removal_takes_a_choice_and_then_consent(upload, ana):
    removing = submit(upload(), remove_missing=True, apply="")
    unticked = submit(removing, apply="")
    assert ("Tick this" in unticked.text, children_in("Owls")) == (True, ["Ana Ruiz"])

    submit(removing, consent=True, apply="")

    assert children_in("Owls") == ["Bo Lind"]


def test_a_preview_that_the_data_has_overtaken_is_shown_again(upload, school_class):
    preview = upload("Name\nBo Lind\nIvy Chen\n")
    factories.make_student(school_class, "Bo Lind")

    again = submit(preview, apply="")
    assert "Something changed after your preview" in again.text
    assert "out of date" in submit(preview, apply="").text
    assert children_in("Owls") == ["Bo Lind"]

    submit(again, apply="")
    assert children_in("Owls") == ["Bo Lind", "Ivy Chen"]


def test_a_double_click_imports_once(upload):
    preview = upload()

    assert ["Imported" in submit(preview, apply="").text for _ in range(2)] == [True, True]
    assert children_in("Owls") == ["Bo Lind"]


def test_names_and_cells_stay_text(upload):
    page = upload("Name,<i>Notes</i>\nBo Lind,<script>x</script>\n")

    assert ("<script>x" in page.text, "<i>" in page.text) == (False, False)
    assert "&lt;script&gt;x" in page.text


def test_a_refusal_keeps_what_was_pasted_and_stores_nothing(upload):
    page = upload(file="", text="Bo Lind\n12345678\n")

    assert ("notice-error" in page.text, "Bo Lind" in page.text) == (True, True)
    assert not Import.objects.exists()


def test_a_file_over_the_limit_is_refused(upload, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)

    assert ("larger than the limit" in upload().text, Import.objects.count()) == (True, 0)


def test_cancelling_or_leaving_it_deletes_the_upload(upload, client):
    upload()
    client.post(address() + "cancel/")
    assert not Parcel.objects.exists()

    upload()
    url = address()
    work.sweep(timezone.now() + timedelta(minutes=59))
    assert Parcel.objects.exists()
    work.sweep(timezone.now() + timedelta(minutes=61))
    assert (Parcel.objects.count(), client.get(url).status_code) == (0, 404)


def test_an_import_is_only_its_owners_and_only_while_they_teach_the_class(
    upload, client, administrator, teacher, school_class
):
    preview = upload()
    client.force_login(administrator)
    assert client.get(address()).status_code == submit(preview, apply="").status_code == 404

    client.force_login(teacher)
    end_enrolment(school_class, teacher)
    assert (submit(preview, apply="").status_code, children_in("Owls")) == (404, [])


def test_a_teacher_cannot_bring_in_a_districts_export(upload, tmp_path):
    data = clever_zip(tmp_path / "c.zip", ["Bo Lind"]).read_bytes()

    assert "An administrator can bring it in" in upload(data).text
    assert upload(data, ADMINISTRATORS).status_code == 404


def test_an_export_is_dropped_as_soon_as_it_is_read(upload, client, administrator, tmp_path):
    client.force_login(administrator)

    preview = upload(clever_zip(tmp_path / "c.zip", ["Bo Lind"]).read_bytes(), ADMINISTRATORS)
    assert not Parcel.objects.filter(kind=Parcel.Kind.UPLOAD).exists()

    assert "no password until you invite" in submit(preview, apply="").text
    assert children_in("Foxes") == ["Bo Lind"]


def test_administrators_reach_only_their_own_schools(upload, client, administrator, outsider):
    brook = factories.make_school("Brook", administrator.district)
    client.force_login(administrator)
    submit(upload(url=ADMINISTRATORS, school=brook.pk, class_name="Foxes"), apply="")
    assert person("Bo").school == administrator.school

    User.objects.filter(pk=administrator.pk).update(school=None)
    assert "valid choice" in upload(url=ADMINISTRATORS, school=outsider.school_id).text
    assert "which school" in upload(url=ADMINISTRATORS).text


@pytest.mark.django_db(transaction=True)
def test_progress_shows_from_inside_the_workers_transaction(upload, queue, monkeypatch):
    waiting = upload()
    assert "Waiting for its turn" in waiting.text
    work.advance(queue.pop())
    submit(waiting.client.get(address()), apply="")
    write, seen = writing.write, []

    def write_then_look(*arguments):
        write(*arguments)
        pk = Import.objects.get().pk
        seen.append(wait_until(lambda: (at := progress.latest(pk)) and at.percent > 50, "progress"))

    monkeypatch.setattr(writing, "write", write_then_look)
    work.advance(pk := queue.pop())

    assert (seen, children_in("Owls"), progress.latest(pk)) == ([True], ["Bo Lind"], None)


class Killed(BaseException):
    pass


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("kills", "expected"), [(1, ["Bo Lind"]), (work.MOST_TRIES, [])])
def test_the_sweep_finds_a_killed_workers_import(upload, client, queue, kills, expected):
    upload()
    work.advance(queue.pop())
    submit(client.get(address()), apply="")
    owed, write = queue[:], writing.write

    def die(*arguments):
        write(*arguments)
        raise Killed

    for _ in range(kills):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
            patch.setattr(writing, "write", die)
            work.advance(*owed)
        assert (children_in("Owls"), work.sweep(timezone.now())) == ([], [])
        owed = work.sweep(timezone.now() + timedelta(minutes=2))
    for pk in owed * 2:
        work.advance(pk)

    assert (children_in("Owls"), Parcel.objects.count()) == (expected, 0)
    assert ("could not be finished" in client.get(address()).text) == (not expected)


@pytest.mark.django_db
def test_the_first_administrator_sees_what_was_imported_before_them():
    apply.apply(export({"Foxes": ["Bo Lind"]}), Scope(None))
    token = first_start.setup_path().split("/")[-2]

    administrator = first_start.set_up(
        token,
        school_name="hillside",
        time_zone="Pacific/Pago_Pago",
        first_month=8,
        given_name="Ada",
        family_name="Field",
        email="ada@school.example",
        password=factories.PASSWORD,
    )

    assert (administrator.role, administrator.district) == (
        Role.ADMINISTRATOR,
        District.objects.get(),
    )
    assert School.objects.get().time_zone == "Pacific/Pago_Pago"
    assert children_in(SchoolClass.objects.get()) == ["Bo Lind"]
