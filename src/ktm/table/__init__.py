"""One sitting: seats, host, prompts, sealed answers, clocks and score. Time and chance come in as arguments."""
