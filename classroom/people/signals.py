from django.dispatch import Signal

# Children are no longer at a device: `students`, and its sign-in's `session_key`.
left_device = Signal()

# A member of staff, `user`, has lost every way in. Whatever they lent to others should end too.
shut_out = Signal()

# The account of a member of staff, `user`, may have been in other hands. Whatever was tied to it
# as a way in should be untied.
reclaimed = Signal()
