import io
import json

import pytest
from django.core.management import CommandError, call_command

from classroom.people.models import District, School, SchoolClass
from tests import factories
from tests.rosters.files import children_in, clever_zip, everything, person
from tests.servers import Server

pytestmark = pytest.mark.django_db

FIVE = ["Al Fox", "Bo Lind", "Cy Moss", "Di Nash", "Ivy Chen"]


def run(*arguments):
    output = io.StringIO()
    call_command("import_roster", *map(str, arguments), stdout=output)
    return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()


@pytest.fixture
def class_list(tmp_path):
    path = tmp_path / "Robins.csv"
    path.write_bytes("First name;Last name;ID\nSøren;Lind;00417\n".encode("cp1252"))
    return path


def test_a_dry_run_plans_the_school_and_class_and_makes_nothing(class_list):
    result = run(class_list, "--school", "Brook", "--class", "Foxes", "--dry-run", "--json")

    assert list(result) == ["schools", "classes", "teachers", "students", "changes", "warnings"]
    assert result["students"] == [{"given_name": "Søren", "family_name": "Lind", "id": "00417"}]
    assert [(each["action"], each["kind"], each["name"]) for each in result["changes"]] == [
        ("added", "school", "Brook"),
        ("added", "class", "Foxes"),
        ("added", "student", "Søren Lind"),
    ]
    assert "1252" in result["warnings"][0]
    assert (District.objects.count(), any(everything())) == (0, False)


def test_the_second_time_the_lists_are_the_same_and_nothing_changes(class_list):
    first = run(class_list, "--school", "Brook", "--class", "Foxes", "--json")
    second = run(class_list, "--school", "brook ", "--class", "FOXES", "--json")

    assert (second["students"], second["changes"]) == (first["students"], [])
    assert children_in("Foxes") == ["Søren Lind"]


def test_with_no_flags_a_list_goes_to_the_only_school_under_the_files_name(class_list, school):
    assert run(class_list).endswith("Imported.\n")
    assert (SchoolClass.objects.get().school, children_in("Robins")) == (school, ["Søren Lind"])

    factories.make_school("Brook", school.district)
    with pytest.raises(CommandError, match="Add --school"):
        run(class_list)


def test_a_large_removal_needs_its_flag(tmp_path):
    run(clever_zip(tmp_path / "night.zip", FIVE))
    short = clever_zip(tmp_path / "night.zip", FIVE[:2])

    assert "--allow-removals" in run(short, "--dry-run", "--json")["warnings"][0]
    with pytest.raises(CommandError, match=r"3 of the 6 enrolments.*--allow-removals"):
        run(short)
    assert children_in("Foxes") == FIVE

    run(short, "--allow-removals")
    assert (children_in("Foxes"), School.objects.count()) == (FIVE[:2], 1)


def test_an_ambiguous_list_is_refused_with_its_question(tmp_path):
    (tmp_path / "list.csv").write_text("Bo,Lind\nIvy,Chen\n")

    with pytest.raises(CommandError, match="Which holds first names"):
        run(tmp_path / "list.csv")


@pytest.mark.slow
def test_on_a_fresh_data_folder_it_prints_one_object_or_one_message(tmp_path, class_list):
    install = Server(tmp_path / "install")

    imported = install.run("import_roster", class_list, "--json")
    refused = install.run("import_roster", "nowhere.csv", "--json")

    assert (imported.returncode, imported.stderr) == (0, "")
    assert len(json.loads(imported.stdout)["changes"]) == 3
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "nowhere.csv" in refused.stderr


def test_the_json_lists_hold_only_what_the_file_does(class_list):
    result = run(class_list, "--json")

    assert (result["schools"], result["classes"]) == ([], [])
    assert [each["name"] for each in result["changes"]][:2] == ["My school", "Robins"]

    class_list.write_text("Name,Class,School\nBo Lind,2A,Oak\n")
    result = run(class_list, "--json")
    assert (result["schools"], result["classes"]) == ([{"name": "Oak"}], [{"name": "2A"}])


@pytest.mark.parametrize(("flag", "most"), [("--school", 200), ("--class", 100)])
def test_a_name_that_is_too_long_is_refused(class_list, flag, most):
    with pytest.raises(CommandError, match=f"{flag} can be up to {most} characters"):
        run(class_list, flag, "x" * (most + 1))


def test_a_file_name_that_changes_nightly_makes_one_class(tmp_path):
    for name, children in (("class-09-10", FIVE[:4]), ("class-09-11", FIVE)):
        (tmp_path / f"{name}.csv").write_text("\n".join(["Name", *children]))
        run(tmp_path / f"{name}.csv")

    assert children_in(SchoolClass.objects.get()) == FIVE


def test_with_a_school_named_a_transfer_is_the_same_child(tmp_path):
    for school, children in (("Oak", FIVE), ("Oak", FIVE[1:]), ("Elm", FIVE[:1])):
        run(clever_zip(tmp_path / "night.zip", children, school=school), "--school", school)

    assert person("Al").school.name == "Elm"
