"""Comparing a figure with the picture of it that was last looked at and approved.

Other tests check what a figure says. These catch a change in how it looks, which must be seen to
be judged. With APPROVE_PICTURES=1 they store what is drawn now.
"""

import io
import os
import platform
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from PIL import Image

PINS = (Path(__file__).parents[1] / "requirements.txt").read_text(encoding="utf-8").split()

where_approved = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64")
    or f"matplotlib=={matplotlib.__version__}" not in PINS,
    reason="other builds of matplotlib paint slightly different pixels",
)


def assert_looks_like(approved, png, tmp_path):
    drawn = Image.open(io.BytesIO(png)).convert("RGB")
    if os.environ.get("APPROVE_PICTURES"):
        drawn.save(approved, optimize=True)
    drawn.save(kept := tmp_path / approved.name)
    before = Image.open(approved)
    # Another CPU's rounding can shade an edge a little differently.
    same = drawn.size == before.size and np.abs(np.int16(drawn) - np.int16(before)).max() <= 8
    assert same, f"Compare {kept} with {approved}."
