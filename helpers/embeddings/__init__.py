"""A pretrained network that turns a text into a vector: all-MiniLM-L6-v2, on ONNX Runtime."""

from helpers.embeddings._encoder import SentenceEncoder, network, tokenizer
from helpers.embeddings._files import available, fetch
from helpers.embeddings._probe import NamedProbe

__all__ = ["NamedProbe", "SentenceEncoder", "available", "fetch", "network", "tokenizer"]
