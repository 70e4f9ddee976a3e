"""Which of the course's dependencies a Colab copy installs, and which it leaves alone."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from packaging.requirements import Requirement

from tools.site._archive import ROOT

# Colab has these, and may have imported them, so a new version would need a restart.
HELD = ["ipywidgets", "matplotlib", "numpy", "pandas", "pillow", "scipy"]
# Colab may lack these, or have an older version. It has the rest, or has no use for them.
ADDED = [
    "anywidget",
    "chardet",
    "huggingface-hub",
    "msgpack",
    "onnxruntime",
    "openpyxl",
    "python-calamine",
    "regex",
    "scikit-learn",  # Before 1.8, `l1_ratio=1` alone gives ridge where the lessons mean the lasso.
    "skrub",
    "tokenizers",
    "wordfreq",
]
# These ask for a newer protobuf than the TensorFlow of Colab's older runtimes allows.
BARE = ["gflanguages", "gfmetadata"]


class Packages(NamedTuple):
    held: list[str]
    added: list[str]
    bare: list[str]


@cache
def colab_packages() -> Packages:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = map(Requirement, project["dependencies"])
    # Those with a marker are for other systems.
    added = [str(need) for need in needs if need.name in ADDED and not need.marker]
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    return Packages(HELD, added, re.findall(rf"(?m)^(?:{'|'.join(BARE)})==\S+", pins))
