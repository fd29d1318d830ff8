"""A school office merges a duplicate, moves a child, rolls over and brings a class back."""

from playwright.sync_api import expect

from tests.browser.inspection import CHROMEBOOK
from tests.browser.test_afterwards import faults
from tests.factories import PASSWORD

A_SCHOOL = """
from classroom.people.actions import children, classes, schools
from tests import factories
school = schools.create_school(schools.create_district("Hills"), "Hillside")
office = factories.make_staff(school, "Ada Field", "administrator")
for name, teacher, names in (
    ("2B", "Tess Cole", [("Ana", "Ruiz"), ("Anna", "Ruiz"), ("Ben", "Okafor")]),
    ("Leavers", "Colin Marsh", [("Leo", "Park")]),
):
    teachers = [factories.make_staff(school, teacher)]
    children.add_children(classes.create_class(school, name, teachers=teachers, grade="2"), names)
print(office.email)
"""


def test_a_year_in_the_school_office(server, new_page):
    email = server.shell(A_SCHOOL).strip()
    page = new_page(viewport=CHROMEBOOK)

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    def press(name):
        page.get_by_role("button", name=name).click()

    page.goto(f"http://school.test:{server.port}/schools/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    press("Sign in")
    follow("Find duplicates")
    follow("Compare")
    page.get_by_label("Keep this name and card: Anna Ruiz").check()
    assert faults(page) == []
    press("Merge into one child")
    expect(page.get_by_role("status")).to_contain_text("Anna Ruiz has all of the work")

    follow("Move to another class")
    page.get_by_label("New class").select_option(label="Leavers (Colin Marsh)")
    press("Move child")
    expect(page.locator(".roster li")).to_have_text(["Ben Okafor"])

    follow("Schools")
    follow("New school year")
    leavers = page.get_by_role("region", name="Leavers")
    leavers.get_by_label("What happens to it").select_option(label="Ends")
    expect(leavers.get_by_label("New name")).to_be_hidden()
    assert faults(page) == []
    press("Preview")
    expect(page.get_by_text("2 children will be in no class")).to_be_visible()
    press("Roll over now")
    expect(page.locator(".class-tile h3")).to_have_text(["3B"])

    page.get_by_text("Archived (2)").click()
    follow("Leavers")
    press("Bring back")
    expect(page.locator(".roster li")).to_have_text(["Anna Ruiz", "Leo Park"])
