"""Load TensorFlow, for the lessons that use it. Nothing else in `helpers` does."""

import logging
import os
from importlib.util import find_spec
from types import ModuleType

__all__ = ["load_keras"]


def load_keras() -> tuple[ModuleType, ModuleType]:
    """Import and return `tensorflow` and `keras`, without their start-up messages."""
    if find_spec("tensorflow") is None:
        raise ModuleNotFoundError(
            "TensorFlow is not installed, so the Keras cells cannot run. It has no build for "
            "Intel Macs or Windows on Arm: there, read the stored outputs or use Binder. "
            "Anywhere else, run `pip install -r requirements.txt`."
        )
    # These are read once, during the import.
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
    os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
    os.environ["KERAS_BACKEND"] = "tensorflow"
    import keras
    import tensorflow

    logging.getLogger("tensorflow").setLevel(logging.ERROR)
    return tensorflow, keras
