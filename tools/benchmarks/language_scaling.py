"""How the identifier's time and memory grow with the text, among wordfreq's languages."""

import numpy as np

from helpers.language import LIST_FILES, LanguageIdentifier, word_frequencies
from tools.benchmarks._cost import cost


def main() -> None:
    identifier = LanguageIdentifier(LIST_FILES)
    rng = np.random.default_rng(0)
    english = word_frequencies("en")
    words = np.array(list(english), dtype=object)
    prose = " ".join(rng.choice(words, 2_500_000, p=list(english.values())))
    letters = rng.integers(ord("a"), ord("z") + 1, 10**7, dtype=np.uint8).tobytes().decode()
    inputs = {"English words": prose, "one word": letters, "`a.a.a.`…": "a." * 10**7}
    print("| Text | 1 MB | 10 MB | Time ratio | Memory ratio |\n|---|--:|--:|--:|--:|")
    for name, text in inputs.items():
        small, large = (cost(identifier.predict, [text[:size]]) for size in (10**6, 10**7))
        both = " | ".join(f"{seconds:.2f} s, {peak:.0f} MB" for seconds, peak in (small, large))
        print(f"| {name} | {both} | {large[0] / small[0]:.1f} | {large[1] / small[1]:.1f} |")


if __name__ == "__main__":
    main()
