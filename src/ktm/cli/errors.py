"""Mistakes that the user can mend."""

INTERRUPTED = 130
"""The exit status after Ctrl-C."""


class UserError(Exception):
    """Shown as one line on stderr, with no traceback."""


def reason(error: OSError | ValueError) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)
