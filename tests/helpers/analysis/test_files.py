import warnings

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from helpers import analysis
from helpers.preparation import Tidy
from helpers.tables import read_table

HOSTILE = r"<script>alert(1)</script> $\x$"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    plt.close("all")


def test_the_report_is_one_file_in_which_a_users_words_stay_text(tmp_path):
    long = HOSTILE + "!" * 200
    table = pd.DataFrame({HOSTILE: [long] * 40}, pd.Index([HOSTILE] * 40, name=HOSTILE))
    analysis.write_report("r.html", HOSTILE, {HOSTILE: [HOSTILE, plt.figure(), table]})
    page = BeautifulSoup((tmp_path / "r.html").read_bytes(), "html.parser")
    assert not page.select("script, link, [href]")
    assert {page.title.text, page.h1.text, page.h2.text, page.p.text} == {HOSTILE}
    assert [cell.text for cell in page.select("td")] == [long] * 40
    assert page.img["src"].startswith("data:image/png") and HOSTILE in page.img["alt"]


@pytest.mark.parametrize("classes", [[r"$\x$"], [r"$\x$", "北京", "_c"]])
def test_figures_draw_any_label_or_give_it_a_key(classes):
    names = [r"$\x$", "北京", "مدينة", "a" * 40 + "1", "a" * 40 + "2"]
    importances = pd.DataFrame({"rise in loss": 1.0, "standard error": 0.1}, names)
    curves = {name: pd.DataFrame(0.5, pd.CategoricalIndex(names), classes) for name in names[:2]}
    curves["day"] = pd.DataFrame(0.5, pd.date_range("2024", periods=3), classes)
    drawn = [analysis.importance_figure(importances), analysis.effects_figure(curves, classes)]
    for figure, key in drawn:
        with warnings.catch_warnings(action="error"):
            figure.canvas.draw()
        assert all(name in key for name in names[1:]) and names[0] not in key
        assert len(figure.axes[0].get_yticklabels()) == len(names)


def test_no_file_is_overwritten(tmp_path, capsys):
    cells = pd.DataFrame({"a": [1]})
    writers = {
        "out.csv": lambda path: analysis.write_predictions(cells, cells, path),
        "model.joblib": lambda path: analysis.save_model([1], path),
        "report.html": lambda path: analysis.write_report(path, "", {}),
    }
    for name, write in writers.items():
        (tmp_path / name).write_text("mine")
        write(name)
        write(None)
        assert capsys.readouterr().out.startswith(f"Not written: {name} exists")
        assert (tmp_path / name).read_text() == "mine"


def test_a_model_that_cannot_be_saved_leaves_no_file(tmp_path):
    with pytest.raises(Exception, match="pickle"):
        analysis.save_model(lambda: 0, "model.joblib")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("paths", "said"),
    [
        (("a.csv", "./a.csv", None), "different files"),
        ((None, None, "report.pdf"), "must end in .html"),
        ((None, "no/model", None), "no folder"),
    ],
)
def test_a_name_that_cannot_be_written_is_refused_at_the_start(paths, said):
    with pytest.raises((ValueError, FileNotFoundError), match=said):
        analysis.require_free(*paths)


def test_every_cell_of_the_users_is_kept_beside_the_answers():
    cells = pd.DataFrame({"predicted": ["a", "b"], "predicted (given)": "c"}, [4, 9])
    analysis.write_predictions(cells, pd.DataFrame({"predicted": ["z"]}, [9]), "out.csv")
    assert pd.read_csv("out.csv", keep_default_na=False).to_dict("list") == {
        "predicted (given) (given)": ["a", "b"],
        "predicted (given)": ["c", "c"],
        "predicted": ["", "z"],
    }


def test_only_the_wanted_rows_are_held_to_the_models_values(tmp_path):
    (tmp_path / "t.csv").write_text("id,sex\n" + "007,male\n" * 5 + "008,M\n")
    like = Tidy({"sex": "category"}).fit(pd.DataFrame({"sex": ["male"] * 5})).like_
    last = read_table("t.csv")[5:]
    with pytest.raises(ValueError, match="never saw in 1 of 1"):
        analysis.unlabelled_rows("t.csv", {}, like, last)
    rows, cells = analysis.unlabelled_rows("t.csv", {"allow_unseen": ["sex"]}, like, last)
    assert cells.to_dict("index") == {5: {"id": "008", "sex": "M"}}
    assert rows.index.equals(cells.index)
    with pytest.raises(ValueError, match=r"lacks \['age'\]"):
        analysis.new_rows("t.csv", {}, like.assign(age=1))
