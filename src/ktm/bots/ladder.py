"""The tables that a player alone climbs. The client's build has no NumPy, so this file imports nothing."""

LADDER: dict[str, tuple[str, ...]] = {
    "braggart": ("braggart", "cook"),
    "cook": ("cook", "guard"),
    "guard": ("guard", "cook", "braggart"),
    "poet": ("poet", "guard", "cook"),
    "jester": ("jester", "poet", "guard"),
    "merchant": ("merchant", "jester", "poet", "guard"),
    "astronomer": ("astronomer", "jester", "poet"),
    "master": ("master", "jester"),
}
"""For each courtier, from the weakest, the opponents at the table that they head.

A table that changes goes into `RELEASED` in web/src/table/ladder.ts, so that saved games still count.
"""
