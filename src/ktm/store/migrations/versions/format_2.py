"""Database format 2. A table may hold more house rules, a pace and courtiers, so earlier releases must refuse it."""

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """The new fields have defaults, so the rows of format 1 are read as they are."""
