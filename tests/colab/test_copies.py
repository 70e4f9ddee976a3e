"""The notebooks and the archive that a reader takes from the book."""

import re
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest

from log_odds.classroom.course.files import course_files
from tests.notebook_text import ALL_NOTEBOOKS, ROOT, cells, prose
from tools.site import Repository, _mathjax
from tools.site._copies import for_download
from tools.site._repository import COLAB_BRANCH

REPOSITORY = Repository("OWNER/REPOSITORY")
LESSON = "notebooks/templates/table.ipynb"
NAMES = [path.relative_to(ROOT) for path in ALL_NOTEBOOKS]


def links_in(markdown):
    return re.findall(r"\]\(([^)#]*\.(?:ipynb|md))[#)]", markdown)


@pytest.mark.parametrize("kind", ["colab", "download"])
def test_a_copy_is_its_notebook_and_one_more_cell(book, kind):
    for name in NAMES:
        copy, original = (nbformat.read(root / name, 4) for root in (book / kind, ROOT))
        nbformat.validate(copy)
        assert [cell.id for cell in copy.cells] == ["set-up", *(cell.id for cell in original.cells)]
        compile(copy.cells[0].source, name, "exec")
        assert not any("../data" in cell.source for cell in cells(book / kind / name, "code"))


def test_a_colab_copy_links_to_other_copies_and_to_the_repository(book):
    for name in NAMES:
        before, after = (links_in(prose(root / name)) for root in (ROOT, book / "colab"))
        targets = [(ROOT / name).parent.joinpath(to).resolve().relative_to(ROOT) for to in before]
        assert after == [
            (REPOSITORY.colab if to.suffix == ".ipynb" else REPOSITORY.page)(to.as_posix())
            for to in targets
        ]


@pytest.mark.parametrize("repository", [REPOSITORY, None])
def test_a_download_says_what_to_install_and_has_no_dead_link(repository, tmp_path):
    copy = for_download(LESSON, nbformat.read(ROOT / LESSON, 4), repository)
    command = [sys.executable, "-c", copy.cells[0].source]
    # -S hides the installed packages.
    bare = subprocess.run([command[0], "-S", *command[1:]], cwd=tmp_path, capture_output=True)
    course = f"{REPOSITORY.address}/archive/HEAD.zip" if repository else "log-odds.zip"
    assert bare.stderr.decode().strip().endswith(f"%pip install {course}")

    subprocess.run(command, cwd=tmp_path, check=True)
    text = "\n".join(cell.source for cell in copy.cells)
    assert (tmp_path / re.search(r'(?m)^path = "(.*?)"', text)[1]).is_file()
    assert all(link.startswith(REPOSITORY.address) for link in links_in(text))


def test_the_archive_holds_the_course_and_no_caches(book):
    names = {name.removeprefix("log-odds/") for name in ZipFile(book / "log-odds.zip").namelist()}
    assert names >= {*course_files(), "requirements.txt", "helpers/explore/picture.js"}
    assert not any(name.endswith(".pyc") for name in names)


def test_the_archives_readme_names_only_what_the_archive_holds(book, tmp_path):
    ZipFile(book / "log-odds.zip").extractall(tmp_path)
    course = tmp_path / "log-odds"
    readme = (course / "README.md").read_text(encoding="utf-8")
    steps = "".join(re.findall(r"(?s)```sh\n(.*?)```", readme))
    assert not re.search(r"(?m)(^|`)make ", readme)
    assert "log-odds ." in steps
    files = re.findall(r" -[rfce] (\S+)", steps) + re.findall(r"\]\(([^):#]+)[#)]", readme)
    assert [name for name in files if not (course / name).exists()] == []


def test_the_workflow_pushes_the_branch_that_the_links_name():
    workflow = (ROOT / ".github/workflows/pages.yml").read_text()
    assert re.search(rf"git push .* {COLAB_BRANCH}\n", workflow)


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_an_address_may_be_written_as_github_shows_it(ending):
    assert Repository.at(f"https://github.com/OWNER/REPOSITORY{ending}") == REPOSITORY


@pytest.mark.parametrize("address", ["OWNER/REPOSITORY", f"{REPOSITORY.address}/tree/main"])
def test_another_address_is_refused(address):
    with pytest.raises(ValueError, match="not of the form"):
        Repository.at(address)


def test_with_no_npm_and_no_mathjax_the_build_says_so_and_goes_on(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("MATHJAX", raising=False)
    assert _mathjax.add_mathjax(tmp_path) == _mathjax.CDN
    assert "npm is not on PATH" in capsys.readouterr().err
