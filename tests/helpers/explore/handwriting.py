"""A pen's strokes for each digit, in a box one wide and one high, with y downwards."""

import numpy as np


def arc(x, y, half_width, half_height, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 16))
    return np.c_[x + half_width * np.cos(angles), y - half_height * np.sin(angles)].tolist()


STROKES = {
    0: [arc(0.5, 0.5, 0.5, 0.5)],
    1: [[(0.52, 0), (0.48, 1)]],
    2: [[*arc(0.45, 0.25, 0.4, 0.25, 160, -30), (0, 1), (1, 1)]],
    3: [[*arc(0.45, 0.23, 0.42, 0.23, 150, -90), *arc(0.45, 0.73, 0.55, 0.27, 90, -150)]],
    4: [[(0.45, 0), (0, 0.65), (1, 0.65)], [(0.75, 0.25), (0.65, 1)]],
    5: [[(0.95, 0), (0.1, 0), (0.05, 0.42), *arc(0.4, 0.7, 0.55, 0.3, 110, -140)]],
    6: [[(0.65, 0), (0.2, 0.3), *arc(0.5, 0.75, 0.5, 0.25, 180, 540)]],
    7: [[(0, 0), (1, 0), (0.3, 1)]],
    8: [arc(0.5, 0.23, 0.42, 0.23), arc(0.5, 0.73, 0.5, 0.27)],
    9: [[*arc(0.48, 0.25, 0.48, 0.25), (0.95, 0.75), (0.7, 1), (0.2, 1)]],
}


def written(digit, corner, size):
    return [np.array(stroke) * size + corner for stroke in STROKES[digit]]
