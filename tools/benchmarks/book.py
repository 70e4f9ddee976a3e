"""How long a check takes on a page of a built book, beside the same check in this Python."""

import argparse
import json
import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from log_odds.classroom.course.catalogue import Lesson, lessons
from tools.live_lab import chromium
from tools.practice.in_browser import cell
from tools.submissions import right_cells

# From the press of the button until it reads Check again.
TIME_A_CHECK = """async name => {
    const group = document.querySelector(`.exercise[data-name=${name}]`);
    const button = group.querySelector("button");
    const start = performance.now();
    button.click();
    await new Promise(done => new MutationObserver(done).observe(button, {childList: true}));
    if (!group.querySelector("[data-status=Right]")) throw new Error(group.textContent);
    return (performance.now() - start) / 1000;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *details: object) -> None:
        pass


def times_in(
    lesson: Lesson, page: Page, book: Path
) -> tuple[float, dict[str, tuple[float, float]]]:
    """The wait for Python, and the seconds that each solution takes there and here."""
    exercises = json.loads(page.locator("#practice").text_content() or "")["exercises"]
    answers = right_cells(lesson.label)
    for name, source in answers.items():
        page.evaluate("([key, text]) => localStorage[key] = text", stored(name, source))
    page.reload()
    names = [exercise["name"] for exercise in exercises if exercise["runs"]]
    start = page.evaluate(TIME_A_CHECK, names[0])
    times = {}
    for name in names:
        count = list(answers).index(name) + 1
        request = {"name": name, "answers": list(answers.values())[:count]}
        request["recipes"] = [exercise["recipes"] for exercise in exercises[:count]]
        before = time.perf_counter()
        cell.run(
            request, lambda file: (book / "_static/practice" / file).read_bytes(), lambda _: None
        )
        here = time.perf_counter() - before
        times[name] = page.evaluate(TIME_A_CHECK, name), here
    return start, times


def stored(name: str, source: str) -> list[str]:
    return [f"log-odds/1/{name}", json.dumps({"source": source})]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    book = parser.parse_args().book
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=book))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    starts = []
    times: dict[str, tuple[float, float]] = {}
    with chromium() as browser:
        page = browser.new_page()
        for lesson in lessons():
            name = re.sub(r"ipynb$", "html", lesson.path)
            page.goto(f"http://127.0.0.1:{server.server_port}/{name}")
            if page.locator("#practice").count():
                start, more = times_in(lesson, page, book)
                starts.append(start)
                times |= more
    there, here = np.array(list(times.values())).T
    print(f"The first check on a page: {np.median(starts):.1f} s at the median")
    print(f"{len(times)} later checks: {np.median(there):.3f} s at the median")
    print(f"In all, they take {there.sum() / here.sum():.1f} times as long as here")
    for name in sorted(times, key=times.__getitem__, reverse=True)[:4]:
        print("{}: {:.2f} s, against {:.2f} s".format(name, *times[name]))


if __name__ == "__main__":
    main()
