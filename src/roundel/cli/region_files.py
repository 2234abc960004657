"""Regions from a JSON or GeoJSON file."""

import json
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from roundel.regions import Region, region_from_dict
from roundel.tables import Source
from roundel.tables.rows import name_key, quoted

MAX_BYTES = 256 * 2**20

_GEOJSON_AREAS = ("Polygon", "MultiPolygon", "GeometryCollection")
_GEOJSON_OTHERS = ("Point", "MultiPoint", "LineString", "MultiLineString")


class Entry(NamedTuple):
    """One region of a file."""

    name: str
    region: Region
    is_geojson: bool


def read_regions(path: str, name_property: str | None = None) -> list[Entry]:
    """The regions in a file, at least one. A region with no name has its number, from 1."""
    source = Source(path, max_bytes=MAX_BYTES)
    entries, skipped = [], []
    for number, (key, item) in enumerate(_items(_parse(source)), 1):
        try:
            geometry = item.get("geometry") if _type(item) == "Feature" else item
            if _type(geometry) in _GEOJSON_OTHERS or (item and _is_empty(geometry)):
                skipped.append(number)
                continue
            region = region_from_dict(geometry)
            name = _as_text(key) or _name(item, name_property) or str(number)
        except (ValueError, TypeError, OverflowError) as error:
            raise ValueError(f"{source.name}, region {number}: {error}") from None
        entries.append(Entry(name, region, _type(geometry) in _GEOJSON_AREAS))
    if not entries:
        raise ValueError(f"{source.name} holds no regions or polygons")
    if skipped:
        warnings.warn(
            f"{source.name}: left out {len(skipped):,} feature(s) with no polygon, "
            f"the first being number {skipped[0]}",
            stacklevel=2,
        )
    return entries


def _parse(source: Source) -> Any:
    text = "".join(source.lines(MAX_BYTES))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{source.name}, line {error.lineno}, column {error.colno}"
        raise ValueError(f"{place}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise ValueError(f"{source.name}: the JSON is nested too deeply") from None
    except ValueError:
        raise ValueError(f"{source.name}: a number in the JSON has too many digits") from None


def _items(document: Any) -> Iterator[tuple[str | None, Any]]:
    """Each region's description, with the key that it stands under if it has one."""
    if _type(document) == "FeatureCollection":
        document = document.get("features")
    elif isinstance(document, dict) and _type(document) is None:
        if isinstance(document.get("bubbles"), list) and "version" in document:
            document = list(map(_as_circle, document["bubbles"]))
        elif "regions" in document and _type(document["regions"]) is None:
            document = document["regions"]
    if isinstance(document, list):
        yield from ((None, item) for item in document)
    elif isinstance(document, dict) and not _type(document) and any(map(_type, document.values())):
        yield from document.items()
    else:
        yield None, document


def _as_circle(bubble: Any) -> Any:
    if not isinstance(bubble, dict):
        return bubble
    center = bubble.get("x"), bubble.get("y")
    name = {"name": bubble.get("label"), "properties": bubble}
    return {"type": "circle", "center": center, "radius": bubble.get("r"), **name}


def _type(item: Any) -> str | None:
    kind = item.get("type") if isinstance(item, dict) else None
    return kind if isinstance(kind, str) else None


def _is_empty(geometry: Any) -> bool:
    return geometry is None or (
        _type(geometry) in _GEOJSON_AREAS and geometry.get("coordinates") == []
    )


def _name(item: dict[str, Any], wanted: str | None) -> str:
    """The wanted property; or else `name`, a property such as `NAME_1`, a title, or the id."""
    properties = item.get("properties")
    fields = {key: item[key] for key in ("name", "id") if item.get(key) is not None}
    fields |= properties if isinstance(properties, dict) else {}
    names = {name_key(key): _as_text(value) for key, value in fields.items()}
    if wanted is not None:
        if name_key(wanted) not in names:
            listed = ", ".join(map(quoted, list(fields)[:30])) or "none"
            raise ValueError(f"it has no property {quoted(wanted)}; its properties are {listed}")
        return names[name_key(wanted)]
    keys = ["name", *(key for key in names if "name" in key), "title", "label", "id"]
    return next(filter(None, map(names.get, keys)), "")


def _as_text(value: Any) -> str:
    text = str(value).strip() if isinstance(value, str | int | float) else ""
    return text.encode(errors="replace").decode()  # JSON can spell a lone surrogate.
