import json

import pandas as pd
import pytest

from tests.helpers import refused
from tests.quality.data import gate, orders, write

BATCH = pd.DataFrame(
    {
        "net total": ["$1,200.00", "-5", "", "10"],
        "items": [3, 1, 2, 0],
        "plan": ["Pro", "free", "N/A", "pro"],
        "gift": ["yes", "no", "TRUE", "0"],
        "sent": ["13/01/2025", "2025-02-01", "2024-12-31", "2025-03-01"],
    }
)
TRAIN, HOLDOUT = (BATCH.assign(items=BATCH["items"] + more) for more in (10, 20))


def rule(condition):
    return f"rules: {json.dumps({'mine': condition})}"


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ('"net total" >= 0', [3]),  # a missing value breaks nothing
        ("[net total] IS NOT NULL", [4]),
        ('"net total" / items < 1000', [5]),  # a division by zero does
        ("items / 2 > 0.4", [5]),
        ("plan = 'pro' -- in any case; \"really\"", [3]),
        ("gift", [3, 5]),
        ("items\u00a0> 0", [5]),
        ("gift = 'yes' AND gift = true", [3, 5]),
        ("sent >= '2025-01-01'", [4]),
        ("items <= (SELECT avg(items) FROM batch)", [2, 4]),
    ],
)
def test_rows_that_break_a_rule(condition, rows):
    assert gate("domain_rules", BATCH, TRAIN, HOLDOUT, "fail", rule(condition))["rows"] == rows


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ('"itmes" > 0', 'no column "itmes". Did you mean "items"?'),
        ('plan = "pro"', "Put text in 'single quotes'"),
        ("'items' > 0", "it names no column"),
        ("items", "true or false"),
        ("plan != 'N/A'", "is read as a missing value"),
        ("items >", "syntax error"),
        ("sent > 2025-01-01", "2025-01-01 is not read as a date"),
        ("'31/12/2024' <= \"sent\"", "'31/12/2024' is not read as a date"),
        ("sent BETWEEN '2025-01-01' AND '2025-2-1'", "'2025-2-1' is not read as a date"),
        ("json_extract('{}', plan)", "cannot be run: a JSON path is not valid."),
        ("items > 0; DROP TABLE batch", "one condition"),
        ("items > 0) FROM batch UNION SELECT (1", "one condition"),
        ("items < (SELECT count(*) FROM sqlite_master)", "only read the rows"),
        ("items < random()", "only read the rows"),
        ("items < (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n)", "only read"),
        (f"items < (SELECT count(*) FROM {', '.join(['batch'] * 16)})", "steps a row"),
    ],
)
def test_rules_that_are_refused(condition, cause):
    assert cause in refused("quality", *write(BATCH, TRAIN, HOLDOUT, "domain_rules", rule(condition)))


def test_a_rule_that_judges_no_row_is_inconclusive():
    found = gate("domain_rules", BATCH.assign(items=None), TRAIN, HOLDOUT, "inconclusive", rule("items > 0"))
    assert "could check no row" in found["said"]


def test_the_limit_is_on_rows_that_break_any_rule():
    batch, *real = (orders(200, seed) for seed in (1, 2, 3))
    rules = "rules: [items > 0, delivery_days < 30]"
    batch.loc[0, ["items", "delivery_days"]] = [0, 99]
    assert gate("domain_rules", batch, *real, "pass", rules)["value"] == 0.005
    batch.loc[1, "items"] = 0
    assert gate("domain_rules", batch, *real, "fail", rules)["value"] == 0.01
