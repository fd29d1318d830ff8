"""What signing in leaves behind. Secrets are held only as digests."""

from django.db import models

from classroom.people.models.roll import SchoolClass, User


class SetupLink(models.Model):
    """Lets its holder become the first administrator."""

    token_digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Set-up link {self.pk}"


class PasswordLink(models.Model):
    """Lets a member of staff choose a password, once. Using one ends all of theirs."""

    user = models.ForeignKey(User, models.CASCADE, related_name="password_links")
    # It works only while this is their email, however that comes to change.
    email = models.EmailField()
    token_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Password link for {self.user}"


class PasswordMail(models.Model):
    """The latest email with a password link that someone is owed, or was sent.

    The link is made as the email is sent, so it is neither here nor in the task queue.
    """

    class Kind(models.TextChoices):
        INVITATION = "invitation"
        RESET = "reset"
        FORGOTTEN = "forgotten"  # asked for at the sign-in page, by anyone

    user = models.OneToOneField(User, models.CASCADE, related_name="password_mail")
    kind = models.CharField(max_length=16, choices=Kind)
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=16)
    # Empty once it is sent, or refused for good.
    due_at = models.DateTimeField(null=True, db_index=True)
    sent_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"Email to {self.user}"


class Ask(models.Model):
    """A child at one device, asking their teacher to let them in without their pictures."""

    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="asks")
    device = models.CharField(max_length=64, unique=True)
    # On the child's screen and the teacher's button, which tells the device from a classmate's.
    number = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    is_granted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.student} asking to come in"


class KnownDevice(models.Model):
    """A browser that this person has signed in on. Guesses made elsewhere never lock it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="known_devices")
    device = models.CharField(max_length=64)
    last_used_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["device", "user"], name="one_row_per_known_device")
        ]

    def __str__(self) -> str:
        return f"A device of {self.user}"


class Failure(models.Model):
    """One wrong try at signing in. The device, address and email are digests."""

    class Kind(models.TextChoices):
        CODE = "code"
        PICTURES = "pictures"
        PASSWORD = "password"
        FORGOTTEN = "forgotten"  # asking for a password link, which is limited in the same way

    kind = models.CharField(max_length=16, choices=Kind)
    at = models.DateTimeField()
    device = models.CharField(max_length=64, db_index=True)
    on_known_device = models.BooleanField()
    address = models.CharField(max_length=64, blank=True)
    email = models.CharField(max_length=64, blank=True, db_index=True)
    student = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["address", "at"], name="failures_by_address")]

    def __str__(self) -> str:
        return f"Wrong {self.kind} at {self.at}"
