import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("people", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("arithmetic", "ArithmeTic"), ("snap", "Snap It Up")],
                        max_length=20,
                        verbose_name="game",
                    ),
                ),
                ("options", models.JSONField(default=dict)),
                ("rounds", models.PositiveSmallIntegerField(verbose_name="rounds")),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(default=4, verbose_name="players at a table"),
                ),
                (
                    "bot_strength",
                    models.CharField(
                        choices=[("gentle", "Gentle"), ("steady", "Steady"), ("sharp", "Sharp")],
                        default="gentle",
                        max_length=10,
                        verbose_name="bots",
                    ),
                ),
                ("form_key", models.UUIDField(blank=True, editable=False, null=True)),
                (
                    "play_as",
                    models.CharField(
                        choices=[
                            ("alone", "A hand each"),
                            ("partners", "As partners"),
                            ("teams", "In teams"),
                        ],
                        default="alone",
                        max_length=10,
                    ),
                ),
                ("team_size", models.PositiveSmallIntegerField(default=2)),
                ("preset", models.CharField(blank=True, max_length=40)),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("together", "Together"),
                            ("own", "On your own"),
                            ("cards", "With real cards"),
                        ],
                        default="together",
                        max_length=10,
                    ),
                ),
                (
                    "grouping",
                    models.CharField(
                        choices=[
                            ("arrival", "As they arrive"),
                            ("random", "At random"),
                            ("like", "Like accuracy"),
                            ("mixed", "Mixed accuracy"),
                            ("by_hand", "By hand"),
                        ],
                        default="arrival",
                        max_length=10,
                    ),
                ),
                ("whole_class", models.BooleanField(default=True)),
                ("score_pad", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("opens_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("winding_up", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "practice_for",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="assignments",
                        to="people.schoolclass",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignee",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("options", models.JSONField(default=dict)),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignees",
                        to="assignments.assignment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KeepApart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_apart",
                        to="people.schoolclass",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(("rounds__range", (1, 20))), name="rounds_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("due_at", None), ("due_at__gt", models.F("opens_at")), _connector="OR"
                ),
                name="due_after_opening",
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                fields=("school_class", "form_key"), name="one_session_per_form"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignee",
            constraint=models.UniqueConstraint(
                fields=("assignment", "student"), name="assigned_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="keepapart",
            constraint=models.CheckConstraint(
                condition=models.Q(("first__lt", models.F("second"))), name="pair_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="keepapart",
            constraint=models.UniqueConstraint(
                fields=("school_class", "first", "second"), name="one_pair"
            ),
        ),
    ]
