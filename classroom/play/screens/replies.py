"""The answer to a move: accepted, or refused in words that a child can follow."""

from django.utils.translation import gettext_lazy as _

from classroom.play.screens.regions import Region, render
from games.engine import Refused

NOT_UNDERSTOOD = _("That move didn’t make sense. Try again.")
REASONS = {
    "absurd": _("That number is too big. Try again."),
    "addition_only": _("This game is adding only."),
    "already_done": _("You have already done that."),
    "discard_first": _("Discard a card first."),
    "first_card_is_added": _("An equation can’t start with a minus."),
    "group_too_small": _("A group needs two cards or more."),
    "last_lap": _("This is already the last lap."),
    "malformed": NOT_UNDERSTOOD,
    "no_such_seat": _("You aren’t playing in that round."),
    "no_such_target": _("That isn’t your target."),
    "no_tic_at_level_1": _("There are no Tics at this level."),
    "not_a_single": _("These cards don’t all match in one way."),
    "not_a_tic": _("For a Tic, the cards must all match in two ways."),
    "not_a_wild_value": _("A wild can only be a number that is on the purple cards."),
    "not_allowed": _("You can’t do that."),
    "not_asked": _("That question has gone."),
    "not_in_hand": _("That card isn’t in your hand."),
    "not_now": _("You can’t do that just now."),
    "not_your_turn": _("It isn’t your turn yet."),
    "off_script": _("Tap where the hand points."),
    "on_hold": _("The game is paused. Look at your teacher."),
    "paused": _("Wait a moment, then try again."),
    "repeated": _("That move has already been made."),
    "round_over": _("That round is over."),
    "take_first": _("Take a card first."),
    "too_big": _("That move was too big to read."),
    "too_soon_to_knock": _("It is too soon to knock."),
    "too_soon_to_swap": _("Discard some more before you swap."),
    "two_or_three_cards": _("Use two or three cards."),
    "unavailable": _("That didn’t get saved. Try again."),
}


def reply(move_id: str, refusal: Refused | None) -> Region:
    context = {"move_id": move_id, "refusal": refusal}
    if refusal:
        context["words"] = str(REASONS.get(refusal.reason, NOT_UNDERSTOOD))
    return render("reply", ["play/regions/reply.html"], context)
