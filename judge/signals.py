from django.dispatch import Signal

# Sent with `submission=` by the worker that saved its verdict. A receiver's failure does not touch judging.
judged = Signal()
