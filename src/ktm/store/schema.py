"""The database's tables, as the newest migration leaves them."""

from sqlalchemy import BigInteger, Column, Double, MetaData, String, Table, Text

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("code", String(6), primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("changed_at", Double, nullable=False, index=True),
    Column("state", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("ended_at", Double, nullable=False, index=True),
    Column("hosts", Text, nullable=False),
    Column("record", Text, nullable=False),
)
