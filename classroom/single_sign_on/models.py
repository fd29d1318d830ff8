from django.conf import settings
from django.db import models

from classroom.people.models import User

SUBJECT_LENGTH = 255  # OpenID Connect's own limit


class Link(models.Model):
    """The account at a provider that signs this person in. Nothing else of it is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_on_links")
    issuer = models.TextField()
    subject = models.CharField(max_length=SUBJECT_LENGTH)
    linked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_person_per_account"),
            models.UniqueConstraint(fields=["user", "issuer"], name="one_account_per_issuer"),
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.issuer}"

    @property
    def provider_name(self) -> str:
        names = {each.issuer: each.name for each in settings.SINGLE_SIGN_ON.values()}
        return names.get(self.issuer, self.issuer)
