"""Carry an answer's results out of the sandbox as JSON. A pickle could run code on arrival."""

from collections.abc import Mapping
from typing import Any

import numpy as np


def encode(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if hasattr(value, "columns"):
        return {"table": [encode(value.to_numpy()), value.index.tolist(), value.columns.tolist()]}
    if hasattr(value, "to_dict"):
        return {"column": [encode(value.tolist()), value.index.tolist()]}
    if isinstance(value, Mapping):
        return {"mapping": [[np.asarray(key).item(), encode(part)] for key, part in value.items()]}
    if isinstance(value, tuple | list):
        return [encode(part) for part in value]
    return {"array": np.asarray(value, dtype=float).tolist()}


def decode(data: Any) -> Any:
    import pandas as pd  # Slow to load, and most processes only encode.

    match data:
        case {"table": [values, index, columns]}:
            return pd.DataFrame(decode(values), index, columns)
        case {"column": [values, index]}:
            return pd.Series(np.array(decode(values)), index)
        case {"mapping": pairs}:
            return {key: decode(part) for key, part in pairs}
        case {"array": values}:
            return np.array(values, dtype=float)
        case list():
            return [decode(part) for part in data]
    return data
