"""Every language at once, beside two libraries, on a folder of CODE.txt files, a text a line."""

import argparse
import resource
import time
from collections import Counter
from pathlib import Path

import numpy as np
from py3langid import langid

from helpers.language import LIST_FILES, LanguageIdentifier
from tools.benchmarks.language import (
    HELD_OUT,
    Detector,
    miscalibration,
    read_lines,
    sample,
    with_pycld2,
)

OUR_CODE = {"tl": "fil", "no": "nb", "iw": "he", "zh-Hant": "zh"} | dict.fromkeys(
    ["bs", "hr", "sr", "sr-ME"], "sh"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    lines = {
        code: texts[HELD_OUT] for code, texts in read_lines(parser.parse_args().folder).items()
    }
    start = time.perf_counter()
    ours = LanguageIdentifier()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"{len(ours.languages)} languages: {time.perf_counter() - start:.1f} s, {peak:.0f} MB")

    detectors: dict[str, Detector] = {
        "ours, every language": ours.predict,
        "ours, wordfreq's alone": LanguageIdentifier(LIST_FILES).predict,
        "py3langid": lambda texts: [langid.classify(text)[0] for text in texts],
        "pycld2": lambda texts: list(map(with_pycld2, texts)),
    }
    print(f"| Detector | All {len(lines)} | wordfreq's |\n|---|--:|--:|")
    for name, detect in detectors.items():
        right = {
            code: np.mean([OUR_CODE.get(str(found), found) == code for found in detect(texts)])
            for code, texts in lines.items()
        }
        listed = np.mean([share for code, share in right.items() if code in LIST_FILES])
        print(f"| {name} | {np.mean(list(right.values())):.2%} | {listed:.2%} |")
    for code, texts in lines.items():
        if (answers := Counter(ours.predict(texts)))[code] < 0.7 * len(texts):
            print(f"Under 70%: {code}, of {len(texts)} lines, is called", answers.most_common(2))

    # With equal priors, calibration means something only if every candidate is also tested.
    tested = {code: texts for code, texts in lines.items() if code in ours.languages}
    among = LanguageIdentifier(tested)
    for kind in ("sentences", "pairs", "words"):
        error = miscalibration(among, *sample(tested, kind))
        print(f"Among these {len(tested)}, on {kind}: calibration error {error:.1%}")
    rng = np.random.default_rng(0)
    noise = ["".join(rng.choice(list("abcdefghijklmnopqrstuvwxyz"), 20)) for _ in range(1_000)]
    print(f"20 random letters: None for {ours.predict(noise).count(None) / len(noise):.1%}")


if __name__ == "__main__":
    main()
