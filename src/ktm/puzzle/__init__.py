"""Puzzles and lessons: a short game seen from one seat, which stops at a question that has a right answer.

Every draw comes from the puzzle's id. No bot or network chooses a move, so neither training nor rounding can change a
puzzle. `python -m benchmarks.puzzles` measures how long they take to make and to watch.
"""
