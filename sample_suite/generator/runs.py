"""The results of the two runs. No bot answered anything: they are drawn to match the plan."""


def results(random, cases, planned):
    outcomes = {}
    for name, row in planned.items():
        pairs = (
            [(1, 1)] * (row.passed - row.broken)
            + [(1, 0)] * row.broken
            + [(0, 1)] * row.fixed
            + [(0, 0)] * (row.cases - row.passed - row.fixed)
        )
        random.shuffle(pairs)
        outcomes.update(zip((case["id"] for case in cases if case["class"] == name), pairs, strict=True))
    return [[{"id": case["id"], "passed": outcomes[case["id"]][run]} for case in cases] for run in (0, 1)]
