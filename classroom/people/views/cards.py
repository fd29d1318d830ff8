"""Sign-in cards, and ending what is printed on them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from classroom.compression import uncompressed
from classroom.people import access, badges, languages
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.actions import children, classes
from classroom.people.links import public_link
from classroom.people.names import full_names, short_names, sort_key
from classroom.people.pictures import pictures_for
from classroom.qr import qr_code


@uncompressed
@staff_required
def cards(request: SignedInRequest, class_id: int, student_id: int | None = None) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    present = access.students_in(school_class)
    # The name on a card is the one on the button that the child taps.
    short, full = short_names(present), full_names(present)
    chosen = list(present) if student_id is None else [get_object_or_404(present, pk=student_id)]
    context = {
        "school_class": school_class,
        "cards": [
            {
                "name": short[each.pk],
                "full_name": full[each.pk],
                "language": languages.offered(each.language) or translation.get_language(),
                "pictures": pictures_for(each),
                "badge": qr_code(public_link(request, badges.path_for(each, school_class))),
            }
            for each in sorted(chosen, key=lambda each: sort_key(full[each.pk]))
        ],
    }
    return render(request, "people/cards.html", context)


@staff_required
def revoke_badge(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    student = get_object_or_404(access.students_in(school_class), pk=student_id)
    if request.method != "POST":
        context = {"school_class": school_class, "student": student}
        return render(request, "people/revoke_badge.html", context)
    children.revoke_badge(student)
    text = _("%(name)s has a new badge. The old one no longer works.")
    messages.success(request, text % {"name": student})
    return redirect("people:card", class_id, student_id)


@staff_required
def change_code(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    if request.method != "POST":
        return render(request, "people/change_code.html", {"school_class": school_class})
    code = classes.change_code(school_class, old_code=request.POST.get("old_code", ""))
    text = _("The class code is now %(code)s. Print these cards to replace the old ones.")
    messages.success(request, text % {"code": code})
    return redirect("people:cards", class_id)
