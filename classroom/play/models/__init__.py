from classroom.play.models.amendments import Amendment, Transfer
from classroom.play.models.extra_sums import ExtraSum
from classroom.play.models.facts import (
    Attempt,
    Equation,
    MissedChance,
    NeighbourCheck,
    Score,
    Source,
)
from classroom.play.models.pad import PadEntry
from classroom.play.models.rounds import LoggedMove, Round, Seat
from classroom.play.models.tables import Arrival, Placement, Table, table_topic
from classroom.play.models.tutorials import TutorialOffer

__all__ = [
    "Amendment",
    "Arrival",
    "Attempt",
    "Equation",
    "ExtraSum",
    "LoggedMove",
    "MissedChance",
    "NeighbourCheck",
    "PadEntry",
    "Placement",
    "Round",
    "Score",
    "Seat",
    "Source",
    "Table",
    "Transfer",
    "TutorialOffer",
    "table_topic",
]
