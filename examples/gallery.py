"""Draws the pictures of docs/gallery.md. Usage: gallery.py [FOLDER]"""

import sys
from pathlib import Path

import numpy as np

from roundel import Capsule, Circle, Polygon, Rect, Ring, draw, enclose, fit, pack
from roundel.drawing import Picture


def radii(count: int, smallest: float, largest: float) -> np.ndarray:
    return np.random.default_rng(count).uniform(smallest, largest, count)


def phone(place: int) -> Rect:
    return Rect(430 * place, 0, 390, 844)


def strategies() -> Picture:
    sizes = radii(36, 14, 42)
    names = "scatter", "chain", "cluster"
    return draw(
        *(pack(sizes, phone(i), strategy=name, padding=2, seed=5) for i, name in enumerate(names))
    )


def fitted() -> Picture:
    return draw(
        *(fit(radii(count, 1, 4), phone(i), seed=0) for i, count in enumerate([12, 100, 1000]))
    )


def enclosed() -> Picture:
    return draw(enclose(range(1, 31), effort=20, seed=0))


def shapes() -> Picture:
    t = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    height = 13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
    heart = Polygon(np.column_stack([16 * np.sin(t) ** 3, -height]) * 12)
    return draw(
        *(
            fit(radii(260, 1, 5), shape, padding=1, seed=0)
            for shape in (heart, Ring((410, 30), 80, 175))
        )
    )


def obstacles() -> Picture:
    blocked = [Capsule((260, 0), (380, 0), 26), Rect(170, 150, 300, 70), Circle((575, 295), 40)]
    return draw(fit(radii(170, 1, 4), (640, 360), padding=3, avoid=blocked, seed=0), *blocked)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for picture in strategies, fitted, enclosed, shapes, obstacles:
        picture().save(folder / f"{picture.__name__}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "build/gallery"))
