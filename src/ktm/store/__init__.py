"""Tables in SQL."""
