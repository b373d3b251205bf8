"""The tables that a player alone climbs. The client's build reads this file by its path, so it imports nothing."""

LADDER: dict[str, tuple[str, ...]] = {
    "braggart": ("braggart", "cook"),
    "cook": ("cook", "guard"),
    "guard": ("guard", "cook", "braggart"),
    "poet": ("poet", "braggart"),
    "jester": ("jester", "guard", "cook", "braggart"),
    "merchant": ("merchant", "guard"),
    "astronomer": ("astronomer", "jester", "guard"),
    "master": ("master", "astronomer", "merchant"),
}
"""For each courtier, from the weakest, the opponents at the table that they head."""
