import io
import subprocess
import tarfile
from pathlib import Path

from log_odds.classroom.slides import command, libraries
from tests.log_odds.classroom.launcher.folders import contents


def test_slides_come_with_the_libraries_that_npm_packs(tmp_path, monkeypatch, capsys):
    def pack(words, cwd, capture_output):
        assert words[:3] == ["npm", "pack", "--ignore-scripts"]
        for package in (word for word in words if "@" in word):
            name, version = package.split("@")
            with tarfile.open(Path(cwd, f"{name}-{version}.tgz"), "w:gz") as archive:
                for member in libraries.LIBRARIES[name, version]:
                    entry = tarfile.TarInfo(f"package/{member}")
                    entry.size = len(name)
                    archive.addfile(entry, io.BytesIO(name.encode()))
        return subprocess.CompletedProcess(words, 0)

    monkeypatch.setattr(libraries.shutil, "which", lambda name: name)
    monkeypatch.setattr(libraries.subprocess, "run", pack)
    monkeypatch.setattr(command, "pages", lambda: {"index.html": b"index"})
    command.main([str(tmp_path)])
    assert contents(tmp_path) == {
        "index.html": b"index",
        **{f"mathjax/{name}": b"mathjax" for name in ["LICENSE", "es5/tex-svg-full.js"]},
        **{
            f"reveal.js/{n}": b"reveal.js" for n in ["LICENSE", "dist/reveal.css", "dist/reveal.js"]
        },
    }
    assert f"Open {tmp_path / 'index.html'} in" in capsys.readouterr().out
