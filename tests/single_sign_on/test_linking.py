"""Who an account signs in, through the real provider."""

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from classroom.people.models import User
from classroom.single_sign_on.models import Link

TENANT = "01234567-89ab-cdef-0123-456789abcdef"


def verified(email):
    return {"email": email, "email_verified": True}


def assert_refused(response, reason, links=0):
    assert (response.status_code, response.context["reason"]) == (403, reason)
    assert not get_user(response.client).is_authenticated
    assert Link.objects.count() == links


def test_an_invited_teacher_is_linked_by_email_in_any_case(sign_on, client, teacher, provider):
    teacher.set_unusable_password()
    teacher.save()

    response = sign_on("t1", **verified(teacher.email.upper()))

    assert (response.url, get_user(client)) == ("/classes/", teacher)
    assert list(Link.objects.values_list("user", "issuer", "subject")) == [
        (teacher.pk, provider.issuer, "t1")
    ]


def test_after_linking_the_subject_decides_and_not_the_email(sign_on, client, teacher, colleague):
    sign_on("t1", **verified(teacher.email))

    for claims in (verified("new@school.example"), verified(colleague.email), {}):
        client.logout()
        sign_on("t1", **claims)
        assert get_user(client) == teacher
    assert User.objects.get(pk=teacher.pk).email == teacher.email


def test_a_second_subject_does_not_take_the_account(sign_on, teacher):
    sign_on("t1", **verified(teacher.email))

    assert_refused(sign_on("t2", client=Client(), **verified(teacher.email)), "taken", links=1)


def test_the_same_subject_at_another_issuer_is_somebody_else(sign_on, teacher):
    Link.objects.create(user=teacher, issuer="https://old.school.test", subject="t1")

    assert_refused(sign_on("t1", **verified("who@school.example")), "unknown", links=1)


def test_a_stranger_is_never_made_a_user(sign_on, teacher):
    assert_refused(sign_on("s", **verified("who@school.example")), "unknown")
    assert list(User.objects.all()) == [teacher]


@pytest.mark.parametrize(
    ("slug", "tenant", "claims", "links"),
    [
        ("oidc", "", {"email_verified": "true"}, True),
        ("oidc", "", {}, False),
        ("oidc", "", {"email_verified": False}, False),
        ("oidc", "", {"email_verified": "false"}, False),
        ("oidc", "school.example", {}, True),
        ("oidc", "hool.example", {"hd": "hool.example"}, False),
        ("google", "", {"email_verified": True}, True),
        ("google", "school.example", {"hd": "school.example"}, True),
        ("google", "school.example", {"hd": "other.example"}, False),
        ("google", "school.example", {}, False),
        ("microsoft", TENANT, {"tid": TENANT}, True),
        ("microsoft", TENANT, {"tid": TENANT, "preferred_username": "a1@else.example"}, True),
        (
            "microsoft",
            TENANT,
            {"tid": TENANT, "email": None, "preferred_username": "Ana@school.example"},
            True,
        ),
        ("microsoft", TENANT, {"tid": TENANT[::-1], "email_verified": True}, False),
        ("microsoft", TENANT, {"email_verified": True}, False),
        ("microsoft", TENANT, {"tid": TENANT, "idp": "live.com"}, False),
        ("microsoft", TENANT, {"tid": TENANT, "idp": f"https://sts.test/{TENANT}/"}, True),
        ("microsoft", TENANT, {"tid": TENANT, "acct": 1}, False),
        ("oidc", "", verified("ana@\N{LATIN SMALL LETTER LONG S}chool.example"), False),
        ("oidc", "", verified("ana@school.example\0"), False),
        ("oidc", "", verified(["ana@school.example"]), False),
    ],
)
def test_which_emails_are_believed(sign_on, use, client, ana, slug, tenant, claims, links):
    use(slug, tenant.split())

    response = sign_on("a", "join/", **{"email": ana.email, **claims})

    if links:
        assert get_user(client) == ana
    else:
        assert_refused(response, "unverified")


@pytest.mark.parametrize("linked", [0, 1])
@pytest.mark.parametrize("fate", ["deactivated", "left", "archived"])
def test_someone_who_has_gone_is_refused(sign_on, ana, school_class, linked, fate):
    if linked:
        sign_on("a", client=Client(), **verified(ana.email))
    if fate == "deactivated":
        User.objects.filter(pk=ana.pk).update(is_active=False)
    elif fate == "left":
        ana.enrolments.update(ends_on=school_class.school.today())
    else:
        school_class.archived_at = timezone.now()
        school_class.save()

    assert_refused(sign_on("a", **verified(ana.email)), "inactive", links=linked)


def test_a_child_who_taps_the_teachers_account_does_not_get_in(sign_on, teacher):
    assert_refused(sign_on("t1", "join/", **verified(teacher.email)), "not_a_child")


def test_no_token_or_claim_is_kept(sign_on, use, client, ana):
    use("microsoft", [TENANT])

    sign_on("a" * 255, "join/", tid=TENANT, email=ana.email, name="Annie R")

    assert get_user(client) == ana
    assert not [
        model
        for label in ("account", "socialaccount")
        for model in apps.get_app_config(label).get_models()
        if model.objects.exists()
    ]
    assert {key for key in Session.objects.get().get_decoded() if key[0] != "_"} == {"last_active"}
    assert User.objects.get(pk=ana.pk).full_name == "Ana Ruiz"
