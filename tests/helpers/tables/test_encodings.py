import pytest

from helpers.tables import read_table

DAMAGED = "town\nMálaga\n".encode() + b"caf\xe9\nZo\xc3\xab\n"


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "table.csv").write_bytes(data)
        return read_table(tmp_path / "table.csv", **options)

    return read


@pytest.mark.parametrize("rows", [1, 30])
@pytest.mark.parametrize(
    "cell", ["£ off", "20°C", "€ sign", "Zoë", "Tromsø", "Århus", "café", "Größe", "don’t", "ação"]
)
def test_excels_western_files(read, cell, rows):
    data = ("name;n\r\n" + f"{cell};1\r\n" * rows).encode("cp1252")
    assert read(data).name.tolist() == [cell] * rows


@pytest.mark.parametrize(
    ("cells", "encoding"),
    [
        (["张三", "李四"], "gbk"),
        (["こんにちは", "東京に行きます"], "cp932"),
        (["안녕하세요", "서울에 갑니다"], "cp949"),
        (["Łódź", "张三"], "utf-16"),
        (["Łódź", "张三"], "utf-32"),
    ],
)
def test_other_encodings(read, cells, encoding):
    assert read("\n".join(["name", *cells]).encode(encoding)).name.tolist() == cells


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    data = ("name\n" + "plain\n" * 100_000 + "Málaga\n").encode(encoding)
    assert read(data).name.iloc[-1] == "Málaga"


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("options", [{}, {"encoding": "utf-8"}])
def test_one_stray_byte_is_an_error_and_its_line_can_be_skipped(read, mark, options):
    with pytest.raises(ValueError, match=r"line 3, .*lost.*encoding='utf-8.*skip_lines=\[3\]"):
        read(mark + DAMAGED, **options)
    table = read(mark + DAMAGED, encoding="utf-8", skip_lines=[3])
    assert table.town.tolist() == ["Málaga", "Zoë"]


def test_a_byte_that_the_code_page_lacks(read):
    with pytest.raises(ValueError, match="line 2, .*not cp1252"):
        read("name\nŤuk\n".encode("cp1250"))


def test_a_character_that_was_lost_earlier_is_noted(read):
    assert "lost before" in read("name\ncaf\ufffd\n".encode()).attrs["notes"][0]


@pytest.mark.parametrize(("encoding", "said"), [("western", "cp1252"), ("utf-16", "not utf-16")])
def test_an_encoding_that_will_not_do(read, encoding, said):
    with pytest.raises(ValueError, match=said):
        read(b"a\n1\n2", encoding=encoding)


@pytest.mark.skipif("sys.platform == 'win32'", reason="There, Python knows the name.")
def test_ansi(read):
    with pytest.raises(ValueError, match="'ansi'.*encoding='cp1252'"):
        read(b"a\n1\n", encoding="ansi")
