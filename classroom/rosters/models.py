from django.db import models

from classroom.people.models import Enrolment, School, SchoolClass, User


class Claim(models.Model):
    """A source lists this enrolment, so that source may end it. One made by hand has no claim."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="+")
    source = models.CharField(max_length=255)
    # A delta may remove an enrolment by this alone.
    key = models.CharField(max_length=255, blank=True)

    def __str__(self) -> str:
        return f"{self.source}: {self.key}"


class Block(models.Model):
    """A source deactivated this person, so that source may let them back."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    source = models.CharField(max_length=255)
    # The unusable password that it left. Any other shows that a person has acted since.
    marker = models.CharField(max_length=128)

    def __str__(self) -> str:
        return f"{self.user}, blocked by {self.source}"


class Retirement(models.Model):
    """A source archived this class, so that source may revive it."""

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="+")
    source = models.CharField(max_length=255)
    # If the class's own time differs, a person has acted since.
    archived_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.school_class}, retired by {self.source}"


class Import(models.Model):
    """A file on its way from the upload page, through its preview, into the database."""

    class State(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        APPLYING = "applying"
        DONE = "done"
        REFUSED = "refused"

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="+")
    class_name = models.CharField(max_length=100, blank=True)
    # Blank for pasted text.
    file_name = models.CharField(max_length=255, blank=True)
    is_large = models.BooleanField()
    language = models.CharField(max_length=16)
    mapping = models.JSONField(null=True)
    remove_missing = models.BooleanField(default=False)

    state = models.CharField(max_length=16, choices=State, default=State.READING)
    changed_at = models.DateTimeField()
    # What the reader found, and the plan in brief. The names in them go when the import ends.
    reading = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    problem = models.TextField(blank=True)

    # Counts each time that work is asked for or begun, so that overtaken work can't finish.
    turn = models.PositiveIntegerField(default=0)
    tries = models.PositiveSmallIntegerField(default=0)
    is_taken = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    @property
    def is_working(self) -> bool:
        return self.state in (self.State.READING, self.State.APPLYING)


class Parcel(models.Model):
    """An import's bulk, encrypted. It is in the database so that any machine can reach it."""

    class Kind(models.TextChoices):
        UPLOAD = "upload"
        COLUMNS = "columns"
        ROSTER = "roster"

    of = models.ForeignKey(Import, models.CASCADE, related_name="parcels")
    kind = models.CharField(max_length=16, choices=Kind)
    sealed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["of", "kind"], name="one_parcel_of_a_kind")]

    def __str__(self) -> str:
        return f"The {self.kind} of import {self.of_id}"


class Pulse(models.Model):
    """How far a worker has got. It has no foreign key, so that no lock on an import delays it."""

    import_id = models.BigIntegerField(primary_key=True)
    percent = models.PositiveSmallIntegerField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Import {self.import_id}: {self.percent}%"
