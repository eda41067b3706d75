"""What can go wrong."""


class WeirError(Exception):
    """Weir cannot be used as it is set up. The message is one line, and names the cause."""


class ContentHeldError(Exception):
    """Content was asked for that may not be used. The message quotes none of it."""


class UnavailableError(Exception):
    """One question got no answer. The client turns this into a result that holds."""


class RefusedError(Exception):
    """One question is malformed or too large. The client turns this into a result that holds."""
