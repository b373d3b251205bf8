"""Simple players to measure bots against. They share no judgement with `ktm.bots`, and are not offered at tables."""
