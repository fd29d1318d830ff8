from django.dispatch import Signal

# Children are no longer at a device: `students`, and its sign-in's `session_key`.
left_device = Signal()
