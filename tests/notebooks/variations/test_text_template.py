"""The text template on other files, with only its settings changed."""

import io
import re
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest

from tests.notebook_text import ROOT
from tests.notebooks.variations.running import figure_of, run
from tools.own_data import messages

MINE = {"path": "mine.csv", "text_column": "text", "target": "topic", "pretrained": False}
WITHOUT_THE_COURSE = """
import sys; sys.modules["helpers"] = None
import joblib, numpy
numpy.savetxt(sys.stdout, joblib.load("model.joblib").predict_proba(sys.argv[1:]))
"""


def run_on(folder, table, then="", **settings):
    table.to_csv(folder / "mine.csv", index=False)
    return run(folder, "text", then, **MINE | settings)


def test_labelled_text_with_no_header_gives_predictions_and_a_model_that_stands_alone(tmp_path):
    table = messages(640, topics=2)
    table["text"] = '"' + table.text
    lines = (table.topic + "\t" + table.text)[:600]
    (tmp_path / "mine.tsv").write_text("\n".join(lines))
    new = table[600:].rename(columns={"text": "column 2"}).assign(phone="+447700900123")
    new.iloc[:2, 0] = ["", "  "]
    new.to_excel(tmp_path / "new.xlsx", index=False)
    columns = {"text_column": "column 2", "target": "column 1", "pretrained": False}
    files = {"output_path": "out.csv", "model_path": "model.joblib", "report_path": "report.html"}
    run(tmp_path, "text", path="mine.tsv", new_path="new.xlsx", **columns, **files)

    written = pd.read_csv(tmp_path / "out.csv", dtype={"phone": str})
    assert written[:2].drop(columns=list(new)).isna().all(axis=None)
    written = written[2:]
    assert written[list(new)].to_numpy().tolist() == new[2:].to_numpy().tolist()
    assert np.mean(written.predicted == written.topic) > 0.8
    command = [sys.executable, "-c", WITHOUT_THE_COURSE, *written["column 2"]]
    again = np.loadtxt(io.BytesIO(subprocess.check_output(command, cwd=tmp_path)))
    np.testing.assert_allclose(again, written.filter(like="P("), atol=1e-6)
    assert "Topic 1" in (tmp_path / "report.html").read_text()


def test_near_copies_of_a_text_do_not_leak_between_folds(tmp_path):
    table = messages(150).assign(topic=np.random.default_rng(1).choice(["a", "b"], 150))
    copies = [table.assign(text=table.text + f" Ref {n}" + "!" * n) for n in range(3)]
    assert "Nothing was learnt" in run_on(tmp_path, pd.concat(copies))


@pytest.mark.parametrize(
    ("signs", "gap"), [(["😀", "😡"], ""), (["48213", "48231"], " "), (["อร่อยมาก", "สกปรกจัง"], "")]
)
def test_emoji_numbers_and_scripts_without_spaces_are_evidence(tmp_path, signs, gap):
    rng = np.random.default_rng(0)
    letters = list("กขคงจฉชซดตถทนบปผพฟมยรลวสห" if "อร่อยมาก" in signs else "abcdefghij")
    topic = np.arange(200) % 2
    text = [
        "".join(rng.choice(letters, 12)) + gap + signs[k] + gap + "ก" * (n % 7)
        for n, k in enumerate(topic)
    ]
    # With a gap among them, labels 1 and 2 are saved as 1.0 and 2.0.
    table = pd.DataFrame({"text": text, "topic": [None, *topic[1:] + 1]})
    then = f"assert words['words']['2'].split(', ')[0] in {signs[1]!r}, words"
    # The encoder cannot read these, and trying it must do no harm.
    said = run_on(tmp_path, table, then, output_path="out.csv", pretrained=gap == "")
    assert figure_of(said, "accuracy") > 0.95
    written = pd.read_csv(tmp_path / "out.csv", dtype=str)
    assert written.predicted.tolist() == ["1"]
    assert list(written)[-2:] == ["P(topic = 1)", "P(topic = 2)"]


def test_five_hundred_classes_and_a_plain_list_of_new_texts(tmp_path):
    rng = np.random.default_rng(0)
    words = np.array(["".join(word) for word in rng.choice(list("abcdefghijklmnop"), (550, 5))])
    topic = np.arange(3_000) % 500
    text = map(" ".join, np.c_[words[topic], words[rng.integers(500, 550, (3_000, 2))]])
    (tmp_path / "new.txt").write_text(f'text\n"{words[7]}, please\n{words[400]}; now\n')
    table = pd.DataFrame({"text": text, "topic": topic})
    said = run_on(tmp_path, table, new_path="new.txt", output_path="out.csv")
    assert figure_of(said, "accuracy") > 0.95
    assert pd.read_csv(tmp_path / "out.csv").predicted.tolist() == [7, 400]


COUNT_THE_ENCODED = """
from helpers.embeddings import _encoder
seen, encoded = [], _encoder._encoded
_encoder._encoded = lambda texts: seen.extend(texts) or encoded(texts)
"""


def test_few_english_texts_get_the_encoder_once_each_and_a_model_that_knows_a_stranger(tmp_path):
    new = ["The courier left the package out in the rain", "Who won the football last night?"]
    pd.DataFrame({"message": [*new, None]}).assign(n=1).to_csv(tmp_path / "new.csv", index=False)
    files = {"new_path": "new.csv", "output_path": "out.xlsx", "model_path": "model.joblib"}
    then = "_encoder._encoded = encoded\nassert all(seen.count(text) == 1 for text in texts)"
    path = ROOT / "data/requests.csv"
    said = run(tmp_path, "text", then, first=COUNT_THE_ENCODED, path=path, **files)
    assert re.search("The winner is logistic on (embeddings|all three)", said)

    written = pd.read_excel(tmp_path / "out.xlsx")
    assert written["predicted"][0] == "delivery"
    assert written["none of these"][:2].tolist() == [False, True]
    assert written["label next"].fillna(0).tolist() == [1, 0, 0]
    names = {"model": joblib.load(tmp_path / "model.joblib"), "texts": new}
    manual = (ROOT / "docs/templates.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert names["none_of_these"].tolist() == [False, True]
    P = names["model"].predict_proba(new)
    np.testing.assert_allclose(P, written.filter(like="P(")[:2], atol=1e-5)


def test_evidence_past_what_the_encoder_reads_is_still_found(tmp_path):
    topic = np.arange(30) % 2
    padding = messages(30).text + " and so on" * 70
    table = pd.DataFrame({"text": padding + np.where(topic, " yes" * 9, " never" * 9), "y": topic})
    said = run_on(tmp_path, table, target="y", pretrained=True)
    assert "30 of the texts are longer than the encoder reads" in said
    assert figure_of(said, "accuracy") == 1
