"""The results of the runs. No bot answered anything: they are drawn to match the plan."""

from sample_suite.generator import plan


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


def nightly(random, cases, first_run):
    """Some nights on which only the flaky cases move, and then one that breaks a class."""
    passed = {row["id"]: row["passed"] for row in first_run}
    active = {case["id"]: case["class"] for case in cases if case["class"] not in plan.RETIRED}
    quiet = ("permission", *plan.BROKEN_BY_THE_RERANKER)
    flaky = random.sample([one for one, name in active.items() if name not in quiet], plan.FLAKY)
    broken = [
        one
        for name, count in plan.BROKEN_BY_THE_RERANKER.items()
        for one in random.sample([one for one in active if active[one] == name and passed[one]], count)
    ]

    def night(failing):
        outcomes = passed | {one: random.randrange(2) for one in flaky} | dict.fromkeys(failing, 0)
        return [{"id": one, "passed": outcomes[one]} for one in active]

    return {f"night-{number + 1}": night([]) for number in range(plan.NIGHTS)} | {"reranker": night(broken)}


def with_answers(cases, verdicts):
    return [row | {"output": _answer(case, row["passed"])} for case, row in zip(cases, verdicts, strict=True)]


def _answer(case, passed):
    return case["expected"] if passed else plan.UNHELPFUL


def answered(random, cases, verdicts):
    """The live release with its answers, a slower model that is a little better, and a cheaper one that is worse.

    The judge cannot see what the cheaper one gets wrong.
    """
    live, slower, cheaper = [], [], []
    for case, verdict in zip(cases, verdicts, strict=True):
        passed, latency = verdict["passed"], random.lognormvariate(6.6, 0.3)
        live.append(_row(random, case, passed, latency))
        flips = random.random() < (0.01 if passed else 0.12)
        slower.append(_row(random, case, passed ^ flips, latency * random.uniform(1.3, 1.9)))
        cheaper.append(_row(random, case, passed, latency * random.uniform(0.6, 0.9)))
        if passed and (luck := random.random()) < 0.4:
            cheaper[-1]["output"] = plan.PLAUSIBLE if luck < 0.2 else f"Sure. {case['expected']}"
    return live, slower, cheaper


def _row(random, case, passed, latency):
    return {
        "id": case["id"],
        "passed": int(passed),
        "recall": round(random.triangular(0.3, 1, 0.95 if passed else 0.5), 2),
        "latency_ms": round(latency),
        "output": _answer(case, passed),
        "reason": "" if passed else "It does not answer.",
    }
