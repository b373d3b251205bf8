"""How the store fails."""


class StoreError(Exception):
    """The database cannot be used. The message is one line, fit to show."""


def cause(error: BaseException) -> str:
    """The driver's own account, without the statement and its values, which hold the cards."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
