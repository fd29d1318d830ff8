from enum import StrEnum


class Reason(StrEnum):
    UNKNOWN = "unknown"
    UNVERIFIED = "unverified"
    TAKEN = "taken"
    INACTIVE = "inactive"
    NOT_A_CHILD = "not_a_child"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    UNAVAILABLE = "unavailable"


class Refused(Exception):
    """Nobody is signed in or linked."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
