"""Project 4's simulated firm. To read this is to be told every answer.

`python -m log_odds.checker.visits > data/visits.csv` writes the learner's table.
"""

from typing import TYPE_CHECKING

import numpy as np

from log_odds.checker.maths import sigmoid
from log_odds.checker.task import Array

if TYPE_CHECKING:
    import pandas as pd

FIRST_MONTH = np.datetime64("2025-01")
MONTHS = 12
CUSTOMERS_A_MONTH = 380
TABLE_SEED = 0
UNKNOWN_AGE = 999
HABIT_STD = 2.0  # Of each customer's own shift in log-odds, which no column shows.


def past_year() -> "pd.DataFrame":
    """The table that the learner is given, as data/visits.csv."""
    import pandas as pd

    rng = np.random.default_rng(TABLE_SEED)
    months = []
    for month in range(MONTHS):
        rows, z = _bookings(rng, month, CUSTOMERS_A_MONTH)
        habits = rng.normal(0, HABIT_STD, CUSTOMERS_A_MONTH)[pd.factorize(rows["customer"])[0]]
        missed = rng.random(len(rows)) < sigmoid(z + habits)
        # The office writes again after a missed visit, and now and then after one that was kept.
        afterwards = np.where(missed, rng.integers(1, 4, len(rows)), rng.random(len(rows)) < 0.05)
        months.append(
            rows.assign(messages=rows["messages"] + afterwards, missed=missed.astype(int))
        )
    return pd.concat(months).sort_values(["date", "hour", "customer"], ignore_index=True)


def next_month(seed: int, customers: int) -> tuple["pd.DataFrame", Array]:
    """Visits as they stand on the day before, and each one's true chance, given its columns."""
    rows, z = _bookings(np.random.default_rng([MONTHS, seed]), MONTHS, customers)
    rows = rows.sort_values(["date", "hour", "customer"])
    # These customers are new, so their habits are averaged over.
    habits, weights = np.polynomial.hermite_e.hermegauss(20)
    chances = sigmoid(z[rows.index, None] + HABIT_STD * habits) @ weights / weights.sum()
    return rows.reset_index(drop=True), chances


def _bookings(
    rng: "np.random.Generator", month: int, customers: int
) -> tuple["pd.DataFrame", Array]:
    """A month's visits, and their log-odds of being missed for a customer of average habits."""
    import pandas as pd

    # From a stream of their own, so that the way of numbering changes nothing else.
    numbers = 8_000 + rng.spawn(1)[0].choice(60_000, customers, replace=False)
    age = rng.integers(18, 91, customers)
    people = pd.DataFrame(
        {
            # Their size says nothing of when a customer came, and none is in two months.
            "customer": (MONTHS + 1) * numbers + month,
            "age": np.where(rng.random(customers) < 0.08, UNKNOWN_AGE, age),
            "has_job": np.where(rng.random(customers) < np.where(age < 67, 0.65, 0.1), "yes", "no"),
            "area": rng.choice(["north", "south", "east", "west"], customers),
            "km": rng.gamma(3, 2.5, customers).round(1),
            "booked_by": rng.choice(["app", "phone", "web"], customers, p=[0.5, 0.3, 0.2]),
        }
    )
    rows = people.loc[people.index.repeat(rng.integers(3, 8, customers))].reset_index(drop=True)
    dates = np.arange(FIRST_MONTH + month, FIRST_MONTH + month + 1, dtype="datetime64[D]")
    day = rng.integers(len(dates), size=len(rows))
    rows.insert(0, "date", dates[day].astype(str))
    rows["hour"] = rng.integers(8, 20, len(rows))
    rows["days_ahead"] = rng.integers(2, 31, len(rows))
    rows["messages"] = rng.integers(1, 3, len(rows))

    # Where the age was not recorded, the truth is that of a typical customer.
    curve = np.where(rows["age"] == UNKNOWN_AGE, 1.5, 4.6 * ((rows["age"] - 54) / 36) ** 2)
    is_daytime = rows["hour"].between(10, 15)
    clash = np.where(is_daytime == (rows["has_job"] == "yes"), 1.4, -1.4)
    # In late summer the app stopped reminding people, as more and more of them updated it.
    updated = sigmoid(2 * (month + day / len(dates) - 7.5))
    drift = (rows["booked_by"] == "app") * 1.7 * (2 * updated - 1)
    return rows, (-4.6 + curve + clash + drift + 0.05 * (rows["days_ahead"] - 16)).to_numpy()


if __name__ == "__main__":
    print(past_year().to_csv(index=False, lineterminator="\n"), end="")
