"""Runs the commands of 0.1.0 with their options, and prints only what its manual promised. See `commands.txt`.

It works in the current folder. The options of `ktm serve` are in `test_0_1_0.py`.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path

RECORD = {
    "format": 1,
    "players": ["Ava", "Ben", "Sara"],
    "rules": {"minister_knows": False, "bluff_fine": 1, "repeat_rotation": True, "round_limit": 50},
    "starter": 0,
    "deal": ["king", "thief", "minister", "executioner", "peasant", "sheriff"],
    "moves": [
        *["look C", "look E", "look A", "king", "challenge", "yes-sir", "pass", "pass", "minister B D", "pass"],
        *["pass", "peek", "thief", "challenge", "sheriff A", "challenge", "peek", "thief", "pass", "pass", "peek"],
        *["peasant", "name king minister"],
    ],
    "shuffles": [True],
    "bots": [None, "easy", None],
    "stand_ins": [11],
}


def ktm(arguments, typed=""):
    done = subprocess.run([sys.executable, "-m", "ktm", *arguments.split()], input=typed.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def show(label, thing, fields):
    print(label, json.dumps([thing[field] for field in fields.split()]))


def has(label, thing, fields):
    print(label, [field for field in fields.split() if field in thing])


Path("game.json").write_text(json.dumps(RECORD))
show("replay", json.loads(ktm("replay game.json --json")), "cards coins treasury to_act winners")
print("for people", "Sara" in ktm("replay -", json.dumps(RECORD)), "Sara" in ktm("review game.json --as Ben"))

review = json.loads(ktm("review game.json --json"))
show("review", review, "players bots spots winners")
for turn in review["turns"]:
    show("turn", turn, "seat round stand_in cards coins treasury")
    print("odds", [round(chance, 2) for chance in turn["odds"][1][0]], len(turn["chances"]))
    for claim in turn["claims"]:
        show("claim", claim | {"chance": round(claim["chance"], 2)}, "seat character label chance true challenged")
        show("claim", claim, "stand_in")
has("turning point", review["turning_points"][0], "turn kind seat")
has("award", review["awards"][0], "kind seat count")

RULES = "--rule minister_knows=true --rule bluff_fine=2 --rule repeat_rotation=false --rule round_limit=2"
ktm(f"play --bots easy,hard --name Ava --memory learning {RULES} --seed 1 --save solo.json", "help\nodds\nquit\n")
ktm("play --resume solo.json --memory table --seed 1", "look b\nking\npass\n" * 30)
solo = json.loads(Path("solo.json").read_text())
print("play", solo["players"][0], solo["bots"], solo["rules"], json.loads(ktm("replay solo.json --json"))["to_act"])
ktm("play --memory relaxed")
ktm("play --resume last")

Path("own_bot.py").write_text("class First:\n    def choose(self, view):\n        return view.legal_moves()[0]\n")
SIMULATE = f"simulate --bots own_bot:First,easy,tyrant --games 6 --seed 1 {RULES}"
results = json.loads(ktm(f"{SIMULATE} --workers 2 --json --plot plot.svg"))
show("simulate", results, "games bots seed")
show("rules", results["rules"], "minister_knows bluff_fine repeat_rotation round_limit")
has("results", results, "win_share shared_wins")
for table in ("by_bot", "by_turn_order", "by_spot", "by_card_dealt", "endings"):
    has(table, results[table][0], "name share low high")
has("rounds", results["rounds"], "median mean percentile_95 longest at_limit")
has("acts", results["acts"][0], "name per_game true challenged earned rivals_lost")
header, *rows = csv.reader(ktm(f"{SIMULATE} --workers 1 --csv").splitlines())
print("csv", header, [row[4] for row in rows if row[0] == "simulation" and "games" in row])
print("plot", "<svg" in Path("plot.svg").read_text("utf-8"))

# Training takes half a minute to compile. With --help last, an option that is gone is still refused.
has("train", ktm("train run --minutes 1 --against-hard --seed 1 --help"), "--minutes --against-hard --seed")
