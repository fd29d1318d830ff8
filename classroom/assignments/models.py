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

    ALONE = "alone", _("On their own")
    PARTNERS = "partners", _("As partners")
    TEAMS = "teams", _("In teams")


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
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(rounds__range=(1, MOST_ROUNDS)), name="rounds_in_range"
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
