"""What a finished game shows, once every card is known."""
