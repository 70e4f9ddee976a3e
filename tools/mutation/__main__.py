"""Plant mutmut's faults in a copy of `helpers`, one at a time, and count those that tests catch.

A package is judged by its own folder of tests alone. Needs Linux or macOS.
"""

import argparse
import os
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

from tools.mutation._forks import AT_IMPORT, Survey, file_of, first_failure, survey
from tools.mutation._mutants import Mutant, mutants_of

ROOT = Path(__file__).parents[2]
NOT_COPIED = shutil.ignore_patterns(".venv", "build", "node_modules", "__pycache__", ".*_cache")
PARTS_OF_PLOTS = (Path("helpers/_labels.py"), Path("helpers/_marks.py"))
MISSES = {
    "survived": "every test that reaches it passes",
    "cut short": "so do the quickest, and the rest were not run; or a test stalled or is unsteady",
    "unreached": "none of the package's tests runs that line",
}


def parts() -> dict[str, tuple[list[Path], list[Path]]]:
    """The sources and the tests of each row of the table."""
    rows: dict[str, tuple[list[Path], list[Path]]] = {}
    for path in sorted(Path("helpers").rglob("*.py")):
        name = "plots" if path in PARTS_OF_PLOTS else path.parts[1].removesuffix(".py")
        tests = [Path("tests", name)]
        if not tests[0].is_dir():
            name, tests = "other", sorted(Path("tests").glob("test_*.py"))
        elif name == "exercises" and path.name.startswith(("_lesson", "_project")):
            name = "tasks"
        rows.setdefault(name, ([], tests))[0].append(path)
    return rows


def tests_for(mutant: Mutant, found: Survey) -> list[str]:
    """Those that run its lines, quickest first. What runs at import may matter to any test."""
    reaching = found.reaching[mutant.path]
    # Python reports no line for some of the constants in a long statement.
    lines = [line for line in mutant.lines if line in reaching] or [mutant.statement_line]
    near = {test for line in lines for test in reaching.get(line, [])}
    in_file = {test for tests in reaching.values() for test in tests}
    cases: Counter[str] = Counter()
    rank = {}
    for test in sorted(found.seconds, key=found.seconds.__getitem__):
        if test in near or AT_IMPORT in near:
            # A test with a hundred cases must not crowd out the others.
            cases[function := test.partition("[")[0]] += 1
            cost = found.seconds[test] * cases[function] ** 0.5
            rank[test] = test not in near, test not in in_file, cost
    return sorted(rank, key=rank.__getitem__)


def judge(mutants: list[Mutant], found: Survey, seconds: float) -> Iterator[tuple[str, str]]:
    """Each mutant's outcome, and the test that caught it."""

    @cache
    def is_steady(test: str) -> bool:
        return first_failure([test], found.seconds) == ""

    for mutant in mutants:
        if not (tests := tests_for(mutant, found)):
            yield "unreached", ""
            continue
        spent = accumulate((found.seconds[test] for test in tests), initial=0)
        chosen = [test for test, before in zip(tests, spent, strict=False) if before < seconds]
        files = list(map(file_of, chosen))
        chosen.sort(key=lambda test: files.index(file_of(test)))
        original = mutant.path.rename(mutant.path.with_suffix(".original"))
        mutant.path.write_text(mutant.source, encoding="utf-8")
        failed = first_failure(chosen, found.seconds)
        original.replace(mutant.path)
        if failed and is_steady(failed):
            yield "caught", failed
        else:
            yield "survived" if failed == "" and len(chosen) == len(tests) else "cut short", ""


def row(name: str, count: int, outcomes: list[tuple[Mutant, str]]) -> str:
    tally = Counter(outcome for _, outcome in outcomes)
    rest = [outcome == "caught" for mutant, outcome in outcomes if not mutant.is_wording]
    shares = [f"{tally['caught'] / len(outcomes):.0%}", f"{sum(rest)}/{len(rest)}"]
    cells = [name, count, len(outcomes), tally["caught"], *shares, *map(tally.__getitem__, MISSES)]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    legend = "; ".join(f"{name}: {meaning}" for name, meaning in MISSES.items())
    parser = argparse.ArgumentParser("tools.mutation", description=__doc__, epilog=legend)
    add = parser.add_argument
    add("packages", nargs="*", help="as in tables; tasks is the exercises' own, other the modules")
    add("--sample", type=int, default=100, help="mutants to judge in each; default: 100")
    add("--seed", type=int, default=0, help="chooses the sample")
    add("--seconds", type=float, default=5, help="of tests for each mutant; default: 5")
    options = parser.parse_args()

    scratch = Path(tempfile.mkdtemp(prefix="log-odds-mutation-")).resolve()
    os.chdir(shutil.copytree(ROOT, scratch / "tree", ignore=NOT_COPIED))
    Path("setup.cfg").write_text("[mutmut]\nsource_paths=helpers\n")
    if unknown := set(options.packages) - set(rows := parts()):
        parser.error(f"{unknown.pop()} is none of {', '.join(rows)}")
    print(f"Each mutant's outcome goes in {scratch / 'outcomes.txt'}\n")
    headings = ["Package", "Mutants", "Judged", "Caught", "Share", "Wording aside", *MISSES]
    print(f"| {' | '.join(map(str.capitalize, headings))} |\n{'|---' * len(headings)}|", flush=True)
    with (scratch / "outcomes.txt").open("w", encoding="utf-8", buffering=1) as log:
        for name in options.packages or rows:
            sources, tests = rows[name]
            found = survey(sources, tests)
            log.writelines(f"left out, as it fails already: {test}\n" for test in found.failing)
            every = [mutant for path in sources for mutant in mutants_of(path)]
            sample = random.Random(options.seed).sample(every, min(options.sample, len(every)))
            outcomes = []
            judged = judge(sample, found, options.seconds)
            for mutant, (outcome, test) in zip(sample, judged, strict=True):
                print(outcome + " (wording)" * mutant.is_wording, mutant, test, sep="\t", file=log)
                outcomes.append((mutant, outcome))
            print(row(name, len(every), outcomes), flush=True)
    shutil.rmtree(scratch / "tree")


if __name__ == "__main__":
    main()
