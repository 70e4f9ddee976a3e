"""A mouse or a finger on a widget in a live JupyterLab, for the browser tests and benchmarks."""

import ast
from collections.abc import Sequence

from playwright.sync_api import Page, expect

from tools.live_lab import NOTEBOOK

PICTURE = "img.log-odds-picture"
Place = Sequence[float]
ASK = f"""async expression => {{
    const request = {{code: "", silent: true, user_expressions: {{expression}}}};
    const reply = await {NOTEBOOK}.sessionContext.session.kernel.requestExecute(request).done;
    return reply.content.user_expressions.expression.data["text/plain"];
}}"""
# The kernel's last explorer of the right name is the one on the page.
SHARES = """[
    (figure.axes[{panel}].transData.transform({places}) / figure.bbox.size).tolist()
    for figure in [Out[run]._figure for run in Out if "explore.{name}(" in In[run]]
][-1]"""


class Hand:
    """Works the widget that `explore.NAME` shows. Places are in the units of a panel's axes."""

    def __init__(self, page: Page, name: str, touch: bool = False) -> None:
        self.page = page
        self.name = name
        # Searching a lesson's text is slow, and a locator would do it again at every use.
        found = page.locator(".jp-CodeCell:visible", has_text=f"explore.{name}(").first
        place = found.get_attribute("data-windowed-list-index")
        self.cell = page.locator(f'.jp-CodeCell[data-windowed-list-index="{place}"]')
        self.picture = self.cell.locator(PICTURE)
        self.screen = page.context.new_cdp_session(page) if touch else None

    def pixels(self, places: Sequence[Place], panel: int = 0) -> list[Place]:
        self.picture.evaluate("picture => picture.scrollIntoView({block: 'center'})")
        question = SHARES.format(panel=panel, places=list(places), name=self.name)
        shares = ast.literal_eval(self.page.evaluate(ASK, question))
        box = self.picture.bounding_box()
        assert box
        return [
            (box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]) for x, y in shares
        ]

    def drag(self, *places: Place, panel: int = 0, release: bool = True) -> None:
        (x, y), *rest = self.pixels(places, panel)
        self.press(x, y)
        for to_x, to_y in rest:
            for step in range(1, 7):
                self.move(x + (to_x - x) * step / 6, y + (to_y - y) * step / 6)
            x, y = to_x, to_y
        if release:
            self.release()

    def press(self, x: float, y: float) -> None:
        if self.screen:
            self._touch("touchStart", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()

    def move(self, x: float, y: float) -> None:
        if self.screen:
            self._touch("touchMove", {"x": x, "y": y})
        else:
            self.page.mouse.move(x, y)

    def release(self) -> None:
        if self.screen:
            self._touch("touchEnd")
        else:
            self.page.mouse.up()
        expect(self.picture).not_to_have_attribute("aria-busy", "true")

    def _touch(self, kind: str, *points: dict[str, float]) -> None:
        assert self.screen
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
