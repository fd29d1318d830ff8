from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.people.models import SchoolClass, User
from games.engine import Strength

MOST_ROUNDS = 20
TEAM_SIZES = range(2, 5)

STRENGTHS = {
    Strength.GENTLE.value: _("Gentle"),
    Strength.STEADY.value: _("Steady"),
    Strength.SHARP.value: _("Sharp"),
}


class GameName(models.TextChoices):
    ARITHMETIC = "arithmetic", _("ArithmeTic")
    SNAP = "snap", _("Snap It Up")


class PlayAs(models.TextChoices):
    """Outside teams, children who share a device are always partners, so that answers are own."""

    ALONE = "alone", _("A hand each")
    PARTNERS = "partners", _("As partners")
    TEAMS = "teams", _("In teams")


class Way(models.TextChoices):
    TOGETHER = "together", _("Together")
    OWN = "own", _("On your own")
    CARDS = "cards", _("With real cards")


class Grouping(models.TextChoices):
    """With any but the first, children wait in the lobby until the teacher starts."""

    ARRIVAL = "arrival", _("As they arrive")
    RANDOM = "random", _("At random")
    LIKE = "like", _("Like accuracy")
    MIXED = "mixed", _("Mixed accuracy")
    BY_HAND = "by_hand", _("By hand")


class Assignment(models.Model):
    """What teachers call a session. That word is taken, in code, by Django's own sessions."""

    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="assignments")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    game = models.CharField(_("game"), max_length=20, choices=GameName)
    options = models.JSONField(default=dict)  # the fields of that game's Options
    rounds = models.PositiveSmallIntegerField(_("rounds"))
    table_size = models.PositiveSmallIntegerField(_("players at a table"), default=4)
    bot_strength = models.CharField(
        _("bots"), max_length=10, choices=STRENGTHS, default=Strength.GENTLE.value
    )
    # Made with the form, so that sending the form twice makes one session.
    form_key = models.UUIDField(null=True, blank=True, editable=False)
    play_as = models.CharField(max_length=10, choices=PlayAs, default=PlayAs.ALONE)
    team_size = models.PositiveSmallIntegerField(default=2)  # only when played in teams
    # Free practice is a session that one child opens for themselves, and only they see.
    practice_for = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="practices"
    )
    preset = models.CharField(max_length=40, blank=True)
    way = models.CharField(max_length=10, choices=Way, default=Way.TOGETHER)
    grouping = models.CharField(max_length=10, choices=Grouping, default=Grouping.ARRIVAL)
    whole_class = models.BooleanField(default=True)  # or else only its assignees
    score_pad = models.BooleanField(default=False)  # offered to children beside the screen game
    created_at = models.DateTimeField(default=timezone.now)
    opens_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    started_at = models.DateTimeField(null=True, blank=True)  # from the lobby
    paused_at = models.DateTimeField(null=True, blank=True)
    winding_up = models.BooleanField(default=False)  # every table's present round is its last
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(rounds__range=(1, MOST_ROUNDS)), name="rounds_in_range"
            ),
            models.CheckConstraint(
                condition=models.Q(due_at=None) | models.Q(due_at__gt=models.F("opens_at")),
                name="due_after_opening",
            ),
            models.UniqueConstraint(
                fields=["school_class", "form_key"], name="one_session_per_form"
            ),
        ]

    def __str__(self) -> str:
        return self.get_game_display()

    @property
    def in_teams(self) -> bool:
        return self.play_as == PlayAs.TEAMS

    @property
    def in_lobby(self) -> bool:
        waits_for_teacher = self.way == Way.TOGETHER and self.grouping != Grouping.ARRIVAL
        return waits_for_teacher and not (self.started_at or self.ended_at)

    @property
    def offers_score_pad(self) -> bool:
        return self.score_pad or self.way == Way.CARDS

    def is_last_round(self, number: int) -> bool:
        return self.winding_up or number >= self.rounds

    def is_overdue(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now

    def has_ended(self, now: datetime) -> bool:
        return self.ended_at is not None or self.is_overdue(now)

    def is_open(self, now: datetime) -> bool:
        return self.opens_at <= now and not self.has_ended(now)


class Assignee(models.Model):
    """A child chosen for a session, or given a level or deck of their own in it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="assignees")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    options = models.JSONField(default=dict)  # only those that differ from the session's

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="assigned_once"),
        ]

    def __str__(self) -> str:
        return f"Student {self.student_id} in session {self.assignment_id}"


class KeepApart(models.Model):
    """Two children who aren't put at one table, in any of the class's sessions."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="kept_apart")
    first = models.ForeignKey(User, models.CASCADE, related_name="+")
    second = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first__lt=models.F("second")), name="pair_in_order"
            ),
            models.UniqueConstraint(fields=["school_class", "first", "second"], name="one_pair"),
        ]

    def __str__(self) -> str:
        return f"Students {self.first_id} and {self.second_id}"
