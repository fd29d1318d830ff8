"""How a visitor enters the demo."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from classroom.operations.demo.school import Cast
from classroom.people import throttle
from classroom.people.access import students_in
from classroom.people.actions import children, classes, staff
from classroom.people.models import User
from classroom.people.names import short_names
from classroom.people.pictures import pictures_for


def password_of(user: User) -> str:
    """From the demo's own random key, so that it is stored nowhere and outlasts a restart."""
    digits = salted_hmac("demo password", str(user.pk), algorithm="sha256").hexdigest()
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def restore(cast: Cast) -> None:
    """Undo whatever an earlier visitor did that would keep the next one out."""
    for user in (cast.administrator, cast.teacher):
        staff.reactivate(user)
        if not user.check_password(password_of(user)):
            staff.change_password(user, password_of(user))
    for user in (cast.administrator, cast.teacher, cast.child):
        throttle.unlock(user)
    classes.add_teacher(cast.school_class, cast.teacher)
    children.add_existing_children(cast.school_class, [cast.child])


def lines(cast: Cast, base_url: str) -> list[str]:
    login, join = (base_url + reverse(name) for name in ("people:login", "people:join"))
    name = short_names(students_in(cast.school_class))[cast.child.pk]
    pictures = ", ".join(str(picture.label) for picture in pictures_for(cast.child))
    return [
        "This is a demo. Its school, children and results are simulated.",
        *(
            f"{part:<15}{login}  email: {user.email}  password: {password_of(user)}"
            for part, user in (("Administrator:", cast.administrator), ("Teacher:", cast.teacher))
        ),
        f"{'Child:':<15}{join}  class code: {cast.school_class.code}  name: {name}"
        f"  pictures: {pictures}",
        "Use a private window for the child, to stay signed in as the teacher too.",
    ]
