"""A Jupyter server extension, which saves each of our widgets as its picture.

A saved view outlives its kernel, and would open as "model not found". Installing the package
switches this on, through log-odds-saving.json. It leaves every other output alone.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CAPTION = "An interactive figure: run this cell to get its controls."


def keep_pictures(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "".join(output.get("data", {}).get("text/plain", "")) == CAPTION:
                output["data"].pop(WIDGET_VIEW, None)


def _load_jupyter_server_extension(server: Any) -> None:
    def before_saving(model: dict[str, Any], **_: Any) -> None:
        if model.get("type") == "notebook":
            keep_pictures(model["content"])

    def register() -> None:
        server.contents_manager.register_pre_save_hook(before_saving)

    # This waits for the other extensions to load, since Jupytext's replaces the contents manager.
    server.io_loop.add_callback(register)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
