"""An invented table of orders, and a synthetic batch that has every column right and one relation wrong."""

from datetime import date, timedelta
from random import Random

SEED = 6
TRAIN, HOLDOUT, SYNTHETIC = 3000, 2000, 3000

REGIONS = {"north": 34, "south": 28, "east": 21, "west": 11, "islands": 6}
PLANS = {"free": 50, "pro": 35, "enterprise": 15}
EXPRESS = {"free": 0.1, "pro": 0.3, "enterprise": 0.55}


def _pick(random, shares):
    return random.choices(list(shares), list(shares.values()))[0]


def order(random, number):
    region, plan = _pick(random, REGIONS), _pick(random, PLANS)
    express = random.random() < EXPRESS[plan]
    items = 1 + int(random.expovariate(0.45))
    return {
        "order_id": f"ORD-{number:06}",
        "ordered_on": str(date(2025, 1, 1) + timedelta(random.randrange(181))),
        "region": region,
        "plan": plan,
        "service": "express" if express else "standard",
        "items": items,
        "order_value": f"{(8 + 14 * items) * random.lognormvariate(0, 0.55):.2f}",
        "delivery_days": (1 if express else 3) + 2 * (region == "islands") + random.randrange(3),
        "discount": f"{random.uniform(0.05, 0.3):.2f}" if random.random() < 0.3 else "0.00",
    }


def tables():
    random = Random(SEED)
    real = [order(random, 1 + number) for number in range(TRAIN + HOLDOUT)]
    random.shuffle(real)
    synthetic = [order(random, 900_001 + number) for number in range(SYNTHETIC)]
    # As a generator does that draws the order's value without looking at its items.
    for row, value in zip(synthetic, random.sample([row["order_value"] for row in synthetic], SYNTHETIC), strict=True):
        row["order_value"] = value
    return {"orders/train.csv": real[:TRAIN], "orders/holdout.csv": real[TRAIN:], "orders/synthetic.csv": synthetic}
