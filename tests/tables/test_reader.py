import io
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundel.tables import Source, limits, read_sizes, read_table

CLEAN = "name,size\nSøren,3\n007,4.5\nNA,1200\n"
EXPECTED = [("Søren", 3), ("007", 4.5), ("NA", 1200)]


@pytest.fixture
def save(tmp_path):
    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def labels(path, *names):
    table = read_table(path, names)
    column = table.column(*names) if names else table.text_column()
    return [row.text(column) for row in table.read()]


@pytest.mark.parametrize("names", [(), ("name", "size")])
@pytest.mark.parametrize("suffix", [".csv", ".txt", ""])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Sales, by name\nFirst half, 2024\n" + CLEAN.replace(",", ";").replace(".", ","),
        "Report\n\n" + CLEAN,
        "Report,\n,\n" + CLEAN,
        "Exported by,Ann\nYear,unknown\n\n" + CLEAN,
        "Rows:,3\n" + CLEAN,
        "```csv\n" + CLEAN + "```\n",
        ",,,\n,name,,size,\n,Søren,,3,\n,,,,\n,007,,4.5,\n  \n,NA,,1200,\n",
        ' NAME ,Size \n"Søren",$3\n007,4.5\nNA,"$1,200"',
        CLEAN.replace("NA,", "name,size\nNA,"),
        CLEAN + "Total,1207.5\n",
        CLEAN + "Total,1207.5\n,\nSource: our survey,\nof last year,\n",
    ],
)
def test_files_as_people_save_them_read_like_a_clean_one(save, content, suffix, names):
    table = read_table(save(content, "data" + suffix), names)
    rows = table.read()
    sizes = read_sizes(table, rows, table.column("size"))
    assert [name.lower() for name in table.columns] == ["name", "size"]
    assert list(zip([row.text(0) for row in rows], sizes, strict=True)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_chinese(save, encoding):
    path = save("城市,人口\n北京,2189\n上海,2487\n".encode(encoding))
    assert labels(path) == labels(path, "城市") == ["北京", "上海"]


@pytest.mark.parametrize(
    ("word", "encoding"), [("Zoë", "utf-8"), ("Zoë", "cp1252"), ("北京", "gb18030")]
)
@pytest.mark.parametrize("rows", [3000, 30_000, 70_000])
def test_the_first_accent_may_come_late(save, word, encoding, rows):
    path = save(("name,n\n" + "abc,1\n" * rows + f"{word},2\n").encode(encoding))
    assert labels(path)[-1] == word


@pytest.mark.parametrize(
    "lines",
    [
        ["Paris, France", "Rome, Italy", "Oslo, Norway"],
        ["Yes", "No, never", "Well, maybe, later"],
        ["1,000 miles", "2,000 miles"],
        ["1,000", "2,500", "10,000"],
        ["About 1,000", "Over 2,000", "Under 9,000"],
        ["Never, ever", "July 4, 1776", "May 8, 1945"],
        ["Apples, 3", "Pears, 4"],
        ["red,green", "blue,black"],
        ['"Hello" she said', '"Unclosed', "plain"],
        ["name", "007", "NA", "name"],
        ["a; b", "c; d"],
        ["bell\x07", "nul\x00here", "unit\x1fseparator"],
        ["one"],
    ],
)
def test_a_list_keeps_every_line_whole(save, lines):
    assert labels(save("\n".join(lines) + "\n\n", "list.txt")) == lines


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("label\nHello, world\nBye, all\n", ["Hello, world", "Bye, all"]),
        ('label\n"Hello, world"\n"two\nlines"\n', ["Hello, world", "two\nlines"]),
        ("My words\n\nword\ncat\ndog\n", ["cat", "dog"]),
        ("n,fruit\n1,apple\n2,pear\n", ["apple", "pear"]),
        (",fruit,kg\n0,apple,3\n1,pear,4\n", ["apple", "pear"]),
        ("apple,3\npear,4\n", ["apple", "pear"]),
        ("sep=,\nfruit\napple\npear\n", ["apple", "pear"]),
        ("Harvest, March\n\nfruit,colour\napple,red\npear,green\n", ["apple", "pear"]),
        ("Made by,Ann,\n,,\nfruit,hue,use\napple,red,pie\npear,tan,jam\n", ["apple", "pear"]),
        ("Made by,Ann\nname,hue,use\napple,red,pie\npear,tan,jam\n", ["apple", "pear"]),
        ("fruit, hue\napple,red\npear,tan\n", ["apple", "pear"]),
        ("fruit,hue,\napple,red,pie\npear,tan,jam\n", ["apple", "pear"]),
        ("day,fruit,kg\n2024-01-31,apple,3\n1/2/24 9:30,pear,4\n", ["apple", "pear"]),
        ("kg,day\n3,2024-01-31\n4,2024-02-01\n", ["2024-01-31", "2024-02-01"]),
        ("word\ncat\nNote: a label\n", ["cat", "Note: a label"]),
        ("land,2019,2020\nPeru,3,4\nChad,5,6\n", ["Peru", "Chad"]),
        ("fruit,kg\napple,n/a\npear,4\nfig,5\n", ["apple", "pear", "fig"]),
        ("fruit,kg\nitem,n/a\npear,4\nfig,5\n", ["item", "pear", "fig"]),
        ("fruit,note\napple\npear\nfig\n", ["apple", "pear", "fig"]),
        ("fruit,note\napple,\npear,ripe\nfig,\n", ["apple", "pear", "fig"]),
        ("firm,sales\nShell,3\nBP,4\nTotal,5\n", ["Shell", "BP", "Total"]),
        ('fruit\tkg\n"Gala" apple\t3\npear\t4\n', ['"Gala" apple', "pear"]),
        ('fruit, kg\n"a, b", "3"\npear, 4\n', ["a, b", "pear"]),
    ],
)
def test_the_first_column_of_text(save, content, expected):
    assert labels(save(content)) == expected


def test_a_label_that_repeats_a_column_name_is_not_the_header(save):
    assert labels(save("word\ncat\nword\n"), "word") == ["cat", "word"]


def test_a_doubtful_header_and_a_total_are_noted(save):
    assert 'took row 1, "Paris", as the header' in read_table(save("Paris\nRome\n")).notes[0]
    table = read_table(save(CLEAN + "Total,1207.5\n"))
    table.read()
    assert table.notes == [f"{table.name}, row 5: left out, as it is a total"]


def test_an_accountant_s_dash_is_zero(save):
    table = read_table(save("name,cost\na, $ -   \nb,- €\nc,$5\n"))
    assert read_sizes(table, table.read(), 1) == [0, 0, 5]


def test_standard_input_can_be_read_twice(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"land,seat\nPeru,Lima\n")))
    table = read_table("-")
    assert table.name == "standard input"
    assert list(table.rows()) == list(table.rows()) == [(2, ["Peru", "Lima"])]


def test_cells_pass_through_unchanged(save):
    (row,) = read_table(save('x,y,note\n 1.50,-073.9,"a ""b"" "\n')).rows()
    assert row.cells == [" 1.50", "-073.9", 'a "b" ']


def test_columns_are_found_by_name_or_number(save):
    table = read_table(save("Country,Life expectancy\nPeru,77\n"))
    assert table.column("life_expectancy") == table.column("2") == 1
    assert table.find("x", "COUNTRY") == 0
    assert table.find("x") is None
    with pytest.raises(ValueError, match='no column "pop"; its columns are "Country", "Life exp'):
        table.column("pop")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        (CLEAN.encode("utf-32"), "neither a workbook nor text"),
        ("name,size\n", "no rows under its header"),
        ("name,size\nPeru,3\nKorea, South,51\n", "row 3: 3 cells under a header of 2"),
        ('name,size\nPeru,3\n"Chad,4\nMali,5\n', "row 3: a quote is not closed"),
        ("name,name\na,b\n", '2 columns named "name"'),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe", "neither a workbook nor text"),
        ("name\n" + "x" * 2_000_000, "line 2: longer than the limit"),
        ("name,n\na,1\n" + "x" * 200_000 + ",2", "row 3: a cell is over"),
        ("name,n\na,1\n" + "x," * 20_000, "row 3: more than the limit of 16,384 columns"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_files_are_refused_with_their_cause(save, content, message):
    with pytest.raises(ValueError, match=f"data.csv.*{message}"):
        labels(save(content), "name")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("export.xls", "<html><table><tr><td>a</td></tr></table></html>"),
        ("list.txt", "{\\rtf1\\ansi Apple}"),
        ("list.json", '["a", "b"]'),
        ("list.pdf", "%PDF-1.4\n"),
    ],
)
def test_a_document_is_not_read_as_a_list_of_its_markup(save, name, content):
    with pytest.raises(ValueError, match="is not a table or plain text"):
        read_table(save(content, name))


def test_tabbed_text_named_xls_is_a_table(save):
    assert labels(save("name\tn\na\t1\n", "export.xls")) == ["a"]


def test_limits_on_rows_and_bytes(save):
    with pytest.raises(ValueError, match="more than the limit of 2 rows"):
        read_table(save(CLEAN)).read(max_rows=2)
    with pytest.raises(ValueError, match="larger than the limit of 1 MB"):
        Source(save(b"a" * (limits.MB + 1)), max_bytes=limits.MB)


def test_rows_stream_with_progress(save):
    table = read_table(save("x,y\n" + "12.25,13.5\n" * 50_000))
    tracemalloc.start()
    progress = [table.progress for row in table.rows() if row.number % 10_000 == 0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert progress == pytest.approx([0.2, 0.4, 0.6, 0.8, 1], abs=0.03)
    assert peak < 200_000


PIECES = [*',;\t"\n\r \0#:', "name", "1", "1,234", "2.5", "2020", "Total", "é", "字", "```", "\x1f"]


@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=60).map(lambda p: "".join(p).encode()),
    st.sampled_from(["a.csv", "a.txt", "a"]),
    st.sampled_from([(), ("name",)]),
)
def test_any_bytes_give_rows_or_an_error_that_names_the_file(tmp_path, content, name, names):
    path = tmp_path / name
    path.write_bytes(content)
    try:
        table = read_table(path, names)
        rows = table.read()
        outcome = all(len(row.cells) == len(table.columns) for row in rows)
        read_sizes(table, rows, table.text_column())
    except ValueError as error:
        outcome = str(error).startswith(str(path)) and "\n" not in str(error)
    assert outcome
