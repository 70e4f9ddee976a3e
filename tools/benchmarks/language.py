"""Our language identifier beside three libraries, on a folder of CODE.txt files, a text a line."""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pycld2
import regex
from lingua import IsoCode639_1, LanguageDetectorBuilder
from py3langid import langid

from helpers.language import LIST_FILES, LanguageIdentifier

Detector = Callable[[list[str]], Sequence[str | None]]
Sample = tuple[list[str], np.ndarray]

HELD_OUT = slice(1, None, 2)  # The model's constants are chosen on the other lines.


def cut(lines: list[str]) -> dict[str, list[str]]:
    """The lines, their distinct words of 5+ letters, and their distinct pairs of 10+ letters."""
    words = [regex.findall(r"[\p{L}\p{M}]+", line.lower()) for line in lines]
    pairs = [" ".join(pair) for line in words for pair in zip(line[::2], line[1::2], strict=False)]
    return {
        "sentences": lines,
        "pairs": list(dict.fromkeys(pair for pair in pairs if len(pair) > 10)),
        "words": list(dict.fromkeys(word for line in words for word in line if len(word) >= 5)),
    }


def sample(lines: dict[str, list[str]], kind: str) -> Sample:
    pairs = [(text, code) for code in lines for text in cut(lines[code])[kind]]
    return [text for text, _ in pairs], np.array([code for _, code in pairs])


def read_lines(folder: Path) -> dict[str, list[str]]:
    return {
        path.stem: list(filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()))
        for path in sorted(folder.glob("*.txt"))
    }


def with_pycld2(text: str) -> str:
    # It refuses control characters, and cannot be restricted to some languages.
    return str(
        pycld2.detect(
            text if text.isprintable() else regex.sub(r"\p{C}", " ", text), bestEffort=True
        )[2][0][1]
    )


def rivals(codes: list[str]) -> dict[str, Detector]:
    theirs = {"fil": "tl", "sh": "hr"}
    ours = {other: code for code, other in theirs.items()} | {"no": "nb", "iw": "he"}
    named = [theirs.get(code, code) for code in codes]
    builder = LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, named))
    lingua = builder.with_preloaded_language_models().build()
    py3langid = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE)
    py3langid.set_languages(
        [
            code
            for code in {*named, *(["no"] if "nb" in codes else [])}
            if code in py3langid.nb_classes
        ]
    )

    def with_lingua(texts: list[str]) -> list[str]:
        found = lingua.detect_languages_in_parallel_of(texts)
        return [language.iso_code_639_1.name.lower() if language else "" for language in found]

    return {
        "lingua": lambda texts: [ours.get(code, code) for code in with_lingua(texts)],
        "py3langid": lambda texts: [
            ours.get(code, code) for code, _ in map(py3langid.classify, texts)
        ],
        "pycld2": lambda texts: [ours.get(code, code) for code in map(with_pycld2, texts)],
    }


def miscalibration(
    identifier: LanguageIdentifier, texts: list[str], truth: np.ndarray, bins: int = 15
) -> float:
    p = identifier.predict_proba(texts)
    confidence = p.max(axis=1)
    right = np.array(identifier.languages)[p.argmax(axis=1)] == truth
    which = np.minimum((confidence * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(which, confidence - right)).sum() / len(right))


def race(detectors: dict[str, Detector], samples: dict[str, Sample]) -> None:
    print("| Kind | Items | Detector | Accuracy | Speed against py3langid |\n|---|--:|---|--:|--:|")
    for kind, (texts, truth) in samples.items():
        seconds = dict.fromkeys(detectors, np.inf)
        accuracy = {}
        for _ in range(5):
            for name, detect in detectors.items():
                start = time.perf_counter()
                answers = detect(texts)
                seconds[name] = min(seconds[name], time.perf_counter() - start)
                right = np.array(answers) == truth
                accuracy[name] = np.mean([right[truth == code].mean() for code in set(truth)])
        for name in detectors:
            speed = seconds["py3langid"] / seconds[name]
            print(f"| {kind} | {len(texts):,} | {name} | {accuracy[name]:.2%} | {speed:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    lines = read_lines(parser.parse_args().folder)
    listed = {code: lines[code] for code in lines if code in LIST_FILES}
    if len(listed) < 2:
        parser.error("the folder needs two or more files named for wordfreq's codes, as en.txt is")
    samples = {kind: sample(listed, kind) for kind in ("sentences", "pairs", "words")}
    identifier = LanguageIdentifier(list(listed))
    race({"ours": identifier.predict} | rivals(list(listed)), samples)

    for kind, (texts, truth) in samples.items():
        refused = identifier.predict(texts).count(None) / len(texts)
        print(f"{kind}: answered None {refused:.2%}; calibration error", end=" ")
        print(f"{miscalibration(identifier, texts, truth):.1%}, and on the held-out lines", end=" ")
        held_out = sample({code: lines[code][HELD_OUT] for code in listed}, kind)
        print(f"{miscalibration(identifier, *held_out):.1%}")
    rng = np.random.default_rng(0)
    noise = ["".join(rng.choice(list("abcdefghijklmnopqrstuvwxyz"), 20)) for _ in range(1_000)]
    for kind, texts in [
        ("unbroken", noise),
        ("in fours", [regex.sub("(....)", r"\1 ", text) for text in noise]),
    ]:
        refused = identifier.predict(texts).count(None) / len(texts)
        print(f"20 random letters, {kind}: None for {refused:.1%}")


if __name__ == "__main__":
    main()
