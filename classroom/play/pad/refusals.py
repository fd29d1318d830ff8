"""Why an entry wasn't taken, in words. None of them judges the arithmetic."""

from django.utils.translation import gettext_lazy as _

from classroom.play.screens.replies import NOT_UNDERSTOOD, REASONS
from games.engine import Refused

PAD_REASONS = {
    "card_twice": _("That card is here twice. There is only one of each card."),
    "five_cards": _("A hand has five cards."),
    "no_number": _("Type a number first."),
    "not_a_card": _("There is no card %(number)d in this game."),
    "not_a_target": _("There is no target %(number)d in this game."),
    "same_hand": _("These five cards are already on the score pad."),
    "too_many_copies": _("There aren’t that many cards with %(number)d."),
}


def words_for(refusal: Refused) -> str:
    if refusal.reason in PAD_REASONS:
        return str(PAD_REASONS[refusal.reason]) % refusal.details
    return str(REASONS.get(refusal.reason, NOT_UNDERSTOOD))
