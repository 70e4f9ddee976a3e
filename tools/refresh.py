"""Re-run notebooks and store their outputs: `python -m tools.refresh [NOTEBOOK ...]`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers import embeddings
from helpers.widget_saving import keep_pictures
from log_odds.classroom.course.catalogue import all_notebooks

# No Python version is stored, so that a refresh gives the same file under each of them.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run every cell in a new kernel that starts in `folder`."""
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": folder}},
    ).execute()


def refresh(path: Path) -> bool:
    """Store the outputs of a new run, and say whether that changed the file."""
    stored = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(stored, as_version=4)
    execute(notebook, path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    keep_pictures(notebook)
    fresh = nbformat.writes(notebook) + "\n"
    if fresh != stored:
        path.write_text(fresh, encoding="utf-8", newline="\n")
    return fresh != stored


if __name__ == "__main__":
    if not embeddings.fetch():  # Or its download, or its absence, would be stored.
        sys.exit(1)
    for notebook_path in [Path(name) for name in sys.argv[1:]] or all_notebooks():
        print("refreshed" if refresh(notebook_path) else "unchanged", notebook_path.name)
