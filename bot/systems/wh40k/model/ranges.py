"""The least and the most that abilities can make a number, where the rules need narrower limits than ±99."""

RANGES = {
    **dict.fromkeys(("terrain dice", "run dice", "fall back dice", "dice", "wounds suffered"), (1, 4)),
    **dict.fromkeys(("blast", "more hits on a 6"), (0, 3)),
    **dict.fromkeys(("ap", "wounds on", "glances on", "heals on", "precise on"), (0, 6)),
    **dict.fromkeys(("own cover", "armour", "invulnerable", "ignores a wound on"), (0, 7)),
    **dict.fromkeys(("attacks", "shots after moving"), (0, 12)),
    "shots": (1, 20),
    "initiative": (1, 10),
    "strength": (0, 20),
    "move": (0, 24),
    "range": (0, 240),
}
