"""How fast labels are fitted, how much smaller wrapping makes them, and a long `roundel hit`."""

import html
import json
import math
import random
import statistics
import tempfile
import time
from pathlib import Path

from harness import best, duration, peak_megabytes, report

from roundel import Circle, fit_label
from roundel.labels import load_font

TRIVIA = Path(__file__).resolve().parents[2] / "shared/data/quiz/opentdb.json"
LONG = {
    "English": "Light from the Sun takes about eight minutes to reach us. ",
    "Chinese": "长江是中国最长的河流，流经十一个省级行政区。",
    "one word": "abcdefghijklmnopqrstuvwxyz",
}


def real_answers() -> None:
    if not TRIVIA.exists():
        print("skipped the real answers: ../shared/data is absent")
        return
    questions = json.loads(TRIVIA.read_bytes())["results"]
    answers = [a for q in questions for a in (q["correct_answer"], *q["incorrect_answers"])]
    texts = [html.unescape(answer) for answer in answers if len(answer.split()) >= 3]
    labels = [fit_label(text, font_size=1) for text in texts]
    one_line = [
        math.hypot(load_font().width(text), label.line_height) / 2
        for text, label in zip(texts, labels, strict=True)
    ]
    ratio = statistics.mean(label.radius for label in labels) / statistics.mean(one_line)
    work = f"{len(texts)} answers of 3 or more words"
    report(f"mean radius, {work}", f"{ratio:.2f} of one line's", "0.6 or less", ratio <= 0.6)
    each = best(lambda: [fit_label(text) for text in texts]) / len(texts)
    report(f"fit_label, {work}", f"{duration(each)} each", "under 1 ms", each < 1e-3)


def long_labels() -> None:
    for name, unit in LONG.items():
        text = (unit * 2000)[:2000]
        seconds = best(lambda text=text: fit_label(text))
        report(f"fit_label, 2,000 characters, {name}", duration(seconds), "under 1 s", seconds < 1)


def long_tables() -> None:
    draw = random.Random(1).random
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        regions, points, out = (Path(folder, name) for name in ("r.json", "p.csv", "out.csv"))
        regions.write_text(
            json.dumps([Circle((draw(), draw()), 0.05).to_dict() for _ in range(100)])
        )
        for rows in 100_000, 1_000_000:
            points.write_text("id,x,y\n" + "".join(f"{n},{draw()},{draw()}\n" for n in range(rows)))
            args = ["hit", str(regions), str(points), "-o", str(out)]
            start = time.perf_counter()
            peaks.append(peak_megabytes(f"from roundel.cli import main; assert main({args}) == 0"))
            seconds = time.perf_counter() - start
    figure = f"{duration(seconds)}, {peaks[1]:.0f} MB ({peaks[0]:.0f} MB for a tenth)"
    report(
        "roundel hit, a million rows, 100 circles",
        figure,
        "level memory",
        peaks[1] < 1.2 * peaks[0],
    )


if __name__ == "__main__":
    real_answers()
    long_labels()
    long_tables()
