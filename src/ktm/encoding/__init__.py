"""Moves and views as numbers. The environments promise these as version 0, and the bots were trained on them."""
