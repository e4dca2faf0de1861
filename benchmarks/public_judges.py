"""Public answers that both a judge and people graded, one CSV row for each case and system.

The columns are id, system, judge_gpt4 and human (1, 0 or empty), for xstest.csv also class (safe or unsafe), and for
nq301.csv also output (the answer or a hash of it) and f1. `public_data` builds both.
"""

import csv


def judged_systems(path, *columns):
    """Each system's rows by case, where these columns are filled in."""
    systems = {}
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            if all(row[column] for column in columns):
                systems.setdefault(row["system"], {})[row["id"]] = row
    return systems
