"""All of a table that is not I/O. Hosts use `live.py`, and pass time and chance in."""
