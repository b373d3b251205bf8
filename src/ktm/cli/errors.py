"""Mistakes that the user can mend."""


class UserError(Exception):
    """Shown as one line on stderr, with no traceback."""
