"""The exercise with which lesson 00 shows how checking works."""

from log_odds.checker.task import FLIPPED_SIGN, by_hand

EXERCISES = {
    "warm_up": by_hand(
        -1,
        {
            FLIPPED_SIGN: 1,
            "the subtraction was done first.": -8,
            "the 7 was added. Subtract it.": 13,
            "the 2 and the 3 were added. Multiply them.": -2,
        },
    ),
}
