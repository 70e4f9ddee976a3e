"""Keeps a notebook's results from outliving the settings and the file that gave them."""

from pathlib import Path

from IPython import get_ipython


def forget_if_changed(path: str | Path) -> None:
    """If the calling cell or the file has changed, delete the names made since its first run.

    Then a cell that fails cannot leave the later ones working on the last file's table.
    """
    if (shell := get_ipython()) is None:
        return
    names, file = shell.user_ns, Path(path).expanduser()
    stamp = names["In"][-1], file.exists() and file.stat().st_mtime_ns
    last_stamp, kept = names.get("_settings", (stamp, set(names)))
    names["_settings"] = stamp, kept
    if stamp != last_stamp:
        for name in set(names) - kept:
            if not name.startswith("_"):
                del names[name]
        print("The settings or the file changed, so the results are gone. Run the cells below.")
