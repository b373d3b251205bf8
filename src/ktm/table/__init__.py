"""All of a table that is not I/O. Backends use `live.py`, and pass time and chance in."""
