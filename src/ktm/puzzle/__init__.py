"""The daily puzzle: a short game seen from one seat, which ends where that seat has a sure win."""
