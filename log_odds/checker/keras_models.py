"""Ways to examine a learner's Keras model. They import no Keras, and leave it as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from log_odds.checker.task import Array, Unusable


def built(model: Any) -> Any:
    if not hasattr(model, "get_weights") or not hasattr(model, "layers"):
        raise Unusable("what came back is not a Keras model. Return what keras.Sequential builds.")
    if not model.built:
        raise Unusable("the model does not know the shape of its input. Begin with keras.Input.")
    return model


def layer_sizes(model: Any) -> list[int]:
    """The number of inputs, and then of units in each Dense layer."""
    units = [layer.units for layer in built(model).layers if hasattr(layer, "units")]
    return [model.input_shape[-1], *units]


def outputs_of(model: Any, X: Array, weights: list[Array]) -> Array:
    if built(model).losses:
        raise Unusable("a layer has a penalty on its weights, and the task asks for none.")
    with _holding(model, weights):
        return np.asarray(model(X))


def loss_of(model: Any, X: Array, y: Array, weights: list[Array]) -> float:
    if not built(model).compiled or model.loss is None:
        raise Unusable("the model has no loss yet. Give it one with its compile method.")
    with _holding(model, weights):
        return float(model.compute_loss(X, y, model(X)))


@contextmanager
def _holding(model: Any, weights: list[Array]) -> Iterator[None]:
    own = model.get_weights()
    shapes = [part.shape for part in own]
    wanted = [part.shape for part in weights]
    if shapes != wanted:
        raise Unusable(f"its weights have the shapes {shapes}, and the task's have {wanted}.")
    try:
        model.set_weights(weights)
        yield
    finally:
        model.set_weights(own)
