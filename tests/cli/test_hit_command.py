import contextlib
import json
import tempfile
from pathlib import Path

import pytest
from commands import records, refusal, run
from hypothesis import given
from hypothesis import strategies as st
from pictures import by_class, read_legend

from roundel import Circle, Rect, bubbles
from roundel.cli import points

LEFT, RIGHT = Rect(0, 0, 2, 2).to_dict(), Circle((3, 1), 1).to_dict()
POINTS = "id,X,Y\n007,1,1\nb,2,1\nc,3.5,1\nd,-73.9,1\n"


def feature(left, **properties):
    ring = [(left, 0), (left + 2, 0), (left + 2, 2), (left, 2), (left, 0)]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features):
    return {"type": "FeatureCollection", "features": features}


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Writes the two inputs, and gives the start of the command."""
    monkeypatch.chdir(tmp_path)

    def files(regions=(LEFT, RIGHT), table=POINTS, encoding="utf-8"):
        text = regions if isinstance(regions, str) else json.dumps(regions, ensure_ascii=False)
        Path("regions.json").write_text(text, encoding)
        Path("points.csv").write_text(table, "utf-8")
        return "hit", "regions.json", "points.csv"

    return files


def found(*args):
    result = run(*args)
    assert result.status == 0, result.err
    return [row["regions"] for row in records(result.out)]


@pytest.mark.parametrize(
    "header",
    ["stop_lat,stop_lon", "Latitude (°N),Longitude (°E)", "decimalLatitude,decimalLongitude"],
)
def test_longer_names_for_latitude_and_longitude(files, header):
    assert found(*files(feature(10, name="a"), f"plate,{header}\n5,1,11\n")) == ["a"]


@pytest.mark.parametrize("header", ["lat,Longitude (°W)", "lat,from_lon,to_lon"])
def test_a_longer_name_that_is_in_doubt_is_not_taken(files, header):
    command = files(feature(10), f"{header}\n1,11\n")
    assert "name one with --x" in refusal(*command, "-o", "out.csv")


def test_impossible_degrees_are_no_miss(files):
    table = "lon,lat\n1,1\n1,-999\n"
    assert 'row 3, column "lat": degrees must' in refusal(*files(feature(0), table), "-o", "o.csv")
    assert found(*files([feature(0), feature(500_000)], table)) == ["1", ""]


def test_the_rows_are_written_with_a_column_added(files):
    expected = "id,X,Y,regions\r\n007,1,1,1\r\nb,2,1,1|2\r\nc,3.5,1,2\r\nd,-73.9,1,\r\n"
    assert run(*files()) == (0, expected, "")
    assert run(*files(), "-o", "out.csv") == (0, "", "Wrote 4 rows to out.csv; 3 hit a region\n")
    assert Path("out.csv").read_bytes().decode() == expected


@pytest.mark.parametrize(
    "regions",
    [
        [{**LEFT, "name": "a"}, {**RIGHT, "name": "北"}],
        {"a": LEFT, "北": RIGHT},
        {"regions": [{**LEFT, "id": "a"}, {**RIGHT, "properties": {"title": "北"}}]},
        collection(feature(0, id=7, name="a"), feature(2, NAME_1="北")),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_regions_have_their_names(files, regions, encoding):
    assert found(*files(regions, encoding=encoding)) == ["a", "a|北", "北", ""]


@pytest.mark.parametrize("region", [LEFT, feature(0), feature(0)["geometry"]])
def test_one_region(files, region):
    assert found(*files(region)) == ["1", "1", "", ""]


def test_a_chosen_property_names_the_regions(files):
    command = files(collection(feature(0, name="a", code=10), feature(2, name="b", code="x|y")))
    assert found(*command, "--name", "CODE") == ["10", r"10|x\|y", r"x\|y", ""]
    assert 'no property "iso"; its properties are "name", "code"' in refusal(*command, "--name=iso")


def test_a_stored_chart_is_a_set_of_regions(files):
    chart = bubbles(["Tea", "Coffee"], seed=1)
    x, y = chart.layout.centers[1]
    assert found(*files(chart.to_dict(), f"x,y\n{x},{y}\n0,0\n")) == ["Coffee", ""]


def test_features_with_no_area_are_reported_and_keep_their_numbers(files):
    point = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 1]}}
    result = run(*files(collection(point, {"type": "Feature", "geometry": None}, feature(0))))
    assert [row["regions"] for row in records(result.out)] == ["3", "3", "", ""]
    assert "warning: regions.json: left out 2 feature(s)" in result.err


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("Latitude;Longitude\n1,0;3,5\n", ""),
        ("x,y,lat,lng\n9,9,1,3.5\n", ""),
        ("x,y,east,north\n9,9,3.5,1\n", "--x east --y north"),
        ("lon,lat,size\n5,1,1\n", "--radius size"),
    ],
)
def test_columns_are_found_by_name(files, table, options):
    assert found(*files(collection(feature(0), feature(2)), table), *options.split()) == ["2"]


def test_the_output_can_be_an_input_again(files):
    assert (
        run(*files(table="x,y,regions\n1,1,old\n")).out == "x,y,regions,regions_2\r\n1,1,old,1\r\n"
    )


def test_no_cell_or_name_becomes_a_formula(files):
    result = run(*files({"@evil": LEFT}, "x,y,=a\n1,1,=1+1\n"))
    assert result.out == "x,y,'=a,regions\r\n1,1,'=1+1,'@evil\r\n"


def test_rows_keep_their_answers_across_blocks(files, monkeypatch):
    monkeypatch.setattr(points, "BLOCK_ROWS", 3)
    assert found(*files(table=POINTS + POINTS[7:])) == ["1", "1|2", "2", ""] * 2


def test_a_table_with_no_rows_gives_its_header(files):
    assert run(*files(table="x,y\n")).out == "x,y,regions\r\n"


@pytest.mark.parametrize("cell", ["", "n/a", "nan", "inf"])
def test_an_unusable_row_is_named_and_never_a_miss(files, cell):
    command = files(table=POINTS + f"e,{cell},1\nf,1,1\n")
    Path("out.csv").write_text("old")
    assert 'points.csv, row 6, column "X"' in refusal(*command, "-o", "out.csv")
    assert Path("out.csv").read_text() == "old"
    assert found(*command, "--keep-going")[3:] == ["", "?", "1"]
    assert "warning: points.csv, row 6" in run(*command, "--keep-going", "-o", "out.svg").err
    assert list(read_legend(Path("out.svg").read_bytes())) == ["hit (4)", "miss (1)"]


@pytest.mark.parametrize(("regions", "first_is_lower"), [(LEFT, False), (feature(0), True)])
def test_only_a_map_is_drawn_north_up(files, regions, first_is_lower):
    assert run(*files(regions, "x,y\n1,0\n1,2\n"), "-o", "out.svg").status == 0
    _, first, second = by_class(Path("out.svg").read_bytes(), "hit")[0]
    assert (float(first.get("cy")) > float(second.get("cy"))) == first_is_lower


@pytest.mark.parametrize(
    ("regions", "message"),
    [
        ("", "regions.json, line 1, column 1: not valid JSON"),
        ('{"type":\n "circle",}', "regions.json, line 2, column"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5000, "too many digits"),
        ([], "holds no regions"),
        ([LEFT, {**RIGHT, "radius": -1}], "regions.json, region 2: radius"),
        ([LEFT, {**RIGHT, "radius": 10**400}], "regions.json, region 2: "),
        ([LEFT, 5], "region 2: a region must be a dict"),
        ({"type": "blob"}, "got 'blob'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_regions_get_one_line(files, regions, message):
    assert message in refusal(*files(regions))


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("a,b\n1,1\n", "", 'its columns are "a", "b"; name one with --x'),
        ("x,y\n1,1\n", "--x y", "x and y are the same column"),
        ("x,y,r\n1,1,-2\n", "--radius r", 'row 2, column "r": a radius must be 0 or more'),
        ("x,y\n1,1\n", "-o points.csv", "is an input too"),
    ],
)
def test_bad_points_get_one_line(files, table, options, message):
    assert message in refusal(*files(table=table), *options.split())


KEYS = "type features geometry coordinates properties name regions bubbles version center radius"
KINDS = "Feature FeatureCollection Polygon MultiPolygon GeometryCollection Point circle polygon"
documents = st.recursive(
    st.none() | st.floats() | st.sampled_from([*KINDS.split(), "\ud800", LEFT, feature(0)]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS.split(), "\ud800"]), inner)
    ),
    max_leaves=10,
)


@given(documents)
def test_any_json_gives_rows_or_an_error_that_names_the_file(document):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("regions.json").write_text(json.dumps(document))
        Path("points.csv").write_text(POINTS)
        status, out, err = run("hit", "regions.json", "points.csv")
    assert len(records(out)) == 4 if status == 0 else err.startswith("error: regions.json")
