"""Whole games in Chromium."""

import html
import json
import os
from pathlib import Path

import pytest

from roundel.quiz import Answer, Question, build, sample

HERE = Path(__file__).parent
MEASURE = (HERE / "measure.js").read_text(encoding="utf-8")
AXE = HERE.parents[1] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = (390, 844)
SIZES = [(320, 568), (568, 320), PHONE, (844, 390), (768, 1024), (1440, 900)]
DOUBLE_TAP_MS = 420
NO_INSETS = {"top": 0, "right": 0, "bottom": 0, "left": 0}


def ask(text, right, *wrong):
    return Question(text, (Answer(right, True), *(Answer(answer, False) for answer in wrong)))


def filled(words, length, count):
    return [f"{n} {words * length}"[:length].strip() for n in range(count)]


PROSE = "Governments borrowed heavily to build railways through the mountains, "
HAN = "信息安全风险评估的三个要素是资产、威胁和脆弱性，"
SMALL = [ask("Capital of Peru?", "Lima", "Quito", "La Paz"), ask("2 + 2?", "4", "3", "5", "22")]
HARD = [
    ask(filled(PROSE, 200, 1)[0], *filled(PROSE, 75, 6)),
    ask(filled(HAN, 200, 1)[0], *filled(HAN, 75, 6)),
    ask("W" * 200, "W" * 75, "a", "b", "c", "d", "e"),
    ask(filled(PROSE.upper(), 200, 2)[1], *filled(HAN, 75, 5), "x"),
    ask(
        "Scripts?",
        "مرحبا بالعالم الجميل اليوم",
        "น้ำที่ไหลลงสู่ทะเลอันกว้างใหญ่",
        "नमस्ते दुनिया कैसी हो",
        "👩‍🔬 science 🎉🎉 שלום",
        "안녕하세요 세계 여러분",
        "two\n\nparagraphs",
    ),
]


class Player:
    def __init__(self, page, questions):
        self.page = page
        self.questions = {question.text: question for question in questions}

    def answers(self, correct):
        question = self.questions[self.page.text_content("#question")]
        return [answer.text for answer in question.answers if answer.correct == correct]

    def bubble(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        """Let the page take in a new size, and skip the rest of the bubbles' growth."""
        self.page.evaluate("""async () => {
            await document.fonts.ready;
            await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)));
            for (const a of document.getAnimations()) if (a.animationName === "grow") a.finish();
        }""")

    def press(self, selector):
        self.page.locator(selector).press("Enter")
        self.settle()

    def middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, locator):
        self.page.touchscreen.tap(*self.middle(locator))

    def pop(self, *names):
        for name in names:
            self.bubble(name).press("Enter")

    def win_game(self):
        """Play to the end, and return each question with where its bubbles were."""
        seen = []
        while self.page.is_visible("#round"):
            places = self.page.evaluate("""() => [...document.querySelectorAll(".bubble")]
                .map((b) => [b.ariaLabel, b.style.left, b.style.top]).sort()""")
            seen.append((self.page.text_content("#question"), places))
            self.pop(*self.answers(False))
            self.press("#next")
        return seen

    def text(self, selector):
        return self.page.inner_text(selector)

    def measure(self, insets=NO_INSETS):
        return self.page.evaluate(MEASURE, insets)

    def result(self):
        (result,) = self.page.evaluate("results")
        return result


@pytest.fixture
def start(browser, tmp_path):
    """Open a game. Any script error or network request fails the test."""
    contexts, faults = [], []

    def start(questions=SMALL, size=PHONE, *, before=None, play=True, motion=None, **options):
        path = tmp_path / "game.html"
        path.write_text(build(questions, seed=1, **options), encoding="utf-8")
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=min(size) < 500,
            reduced_motion=motion,
            offline=True,
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda r: r.url.startswith((tmp_path.as_uri(), "data:")) or faults.append(r)
        )
        page.add_init_script("""
            window.results = [];
            addEventListener("roundel:result", (event) => results.push(event.detail));
            let state = 1;
            Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;""")
        if before:
            before(page)
        page.goto(path.as_uri())
        player = Player(page, questions)
        if play:
            player.press("#play")
        return player

    yield start
    for context in contexts:
        context.close()
    assert faults == []


@pytest.mark.parametrize("size", [(320, 568), (844, 390), (1440, 900)])
def test_a_whole_game_by_touch(start, size):
    player = start(size=size, play=False)
    page = player.page
    assert "Pop the WRONG answers" in player.text("#start")
    player.tap(page.locator("#play"))
    for progress in "1/2", "2/2":
        page.wait_for_timeout(DOUBLE_TAP_MS)
        player.settle()
        assert (player.text("#count"), player.text("#message")) == (
            progress,
            "Pop the WRONG answers!",
        )
        for name in player.answers(False):
            assert page.is_hidden("#next")
            player.tap(player.bubble(name))
        assert player.text("#message") == "Cleared!"
        assert page.get_attribute(".bubble.right", "aria-label") == player.answers(True)[0]
        player.tap(page.locator("#next"))
    assert player.text("#final") == str(100 + 120 + 140 + 160 + 180)
    assert page.is_hidden("#review")


@pytest.mark.parametrize("size", [(568, 320), (1440, 900)])
def test_a_whole_game_by_keyboard(start, size):
    player = start(size=size, play=False)
    page, keys = player.page, player.page.keyboard
    keys.press("Tab")
    keys.press("Enter")
    for move, pop in ("Tab", "Enter"), ("ArrowLeft", "Space"):
        wrong = set(player.answers(False))
        for _ in range(20):
            name = page.evaluate("document.activeElement.ariaLabel")
            if name in wrong:
                assert (
                    page.evaluate("getComputedStyle(document.activeElement).outlineStyle")
                    == "solid"
                )
                wrong.remove(name)
                keys.press(pop)
            elif wrong:
                keys.press(move)
        assert f"Cleared! Right answer: {player.answers(True)[0]}" in page.text_content(
            "[role=status]"
        )
        keys.press("Enter")
    assert (player.result()["won"], player.result()["bestStreak"]) == (2, 5)


def test_a_right_answer_ends_the_round_and_the_streak(start):
    player = start(title="Mixed")
    question, (right,) = player.text("#question"), player.answers(True)
    first, second, *_ = player.answers(False)
    player.pop(first, right)
    assert player.text("#message") == "Oops, that one was right!"
    assert player.page.get_attribute(".bubble.right", "aria-label") == right
    player.tap(player.bubble(second))
    assert player.text("#score") == "100"
    player.press("#next")
    player.win_game()
    assert player.text("#misses").split("\n\n") == [
        question,
        f"Right answer: {right}",
        f"You popped: {right}",
    ]
    result = player.result()
    lost, won = result.pop("rounds")
    pops = len(won["popped"])
    assert won["points"] == sum([100, 120, 140][:pops])
    assert lost == {
        "index": [q.text for q in SMALL].index(question),
        "question": question,
        "outcome": "popped_right",
        "points": 100,
        "popped": [first, right],
    }
    assert result == {
        "type": "roundel:result",
        "version": 1,
        "title": "Mixed",
        "score": 100 + won["points"],
        "won": 1,
        "total": 2,
        "bestStreak": pops,
    }


def test_a_double_tap_counts_once(start):
    player = start()
    x, y = player.middle(player.bubble(player.answers(False)[0]))
    player.page.touchscreen.tap(x, y)
    player.page.touchscreen.tap(x, y)
    assert player.text("#score") == "100"

    # Put a bubble where the button was, as the next round might.
    player.pop(*player.answers(True))
    x, y = player.middle(player.page.locator("#next"))
    player.page.add_style_tag(
        content=f""".bubble {{ position: fixed; left: {x - 50}px !important;
        top: {y - 50}px !important; animation: none; z-index: 1 }}
        .bubble:disabled {{ top: 0 !important }}"""
    )
    player.page.mouse.dblclick(x, y)
    assert (player.text("#count"), player.page.locator(".bubble:disabled").count()) == ("2/2", 0)


def test_only_the_circle_is_tappable(start):
    player = start(SMALL[:1], motion="reduce")
    box = player.bubble("Quito").bounding_box()
    r = box["width"] / 2
    session = player.page.context.new_cdp_session(player.page)
    # In the box's corner; beside the circle, where a broad finger grazes it; and just inside.
    for right, down, score in (0.23 * r, 0.23 * r, "0"), (r, -6, "0"), (0.33 * r, 0.33 * r, "100"):
        x, y = box["x"] + right, box["y"] + down
        finger = {"x": x, "y": y, "radiusX": 20, "radiusY": 20}
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        player.page.wait_for_timeout(DOUBLE_TAP_MS)
        assert player.text("#score") == score


def test_a_held_key_pops_one_bubble(start):
    player = start(SMALL[1:])
    player.bubble("3").focus()
    for _ in range(4):
        player.page.keyboard.down("Enter")
    assert player.page.locator(".bubble:disabled").count() == 1


@pytest.mark.filterwarnings("ignore::roundel.quiz.QuizWarning")
@pytest.mark.parametrize(
    ("strategy", "text_size"), [("scatter", 16), ("scatter", 32), ("chain", 16), ("cluster", 24)]
)
def test_the_hardest_questions_fit_every_screen(start, strategy, text_size):
    def raise_text_size(page):
        page.context.new_cdp_session(page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": text_size}}
        )

    player = start(HARD, strategy=strategy, timer=600, before=raise_text_size)
    page = player.page
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{text_size}px"
    for _ in HARD:
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            player.settle()
            found = player.measure()
            assert (found["faults"], found["bubbles"]) == ([], 6), (width, player.text("#question"))
        page.set_viewport_size({"width": 568, "height": 320})
        page.get_by_role("button", name=player.answers(True)[0], exact=True).press("Enter")
        player.settle()
        assert player.measure()["faults"] == []
        player.press("#next")


@pytest.mark.filterwarnings("ignore::roundel.quiz.QuizWarning")
@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ((320, 568), {"top": 44, "right": 0, "bottom": 34, "left": 0}),
        ((667, 320), {"top": 0, "right": 47, "bottom": 21, "left": 47}),
    ],
)
def test_safe_areas_are_kept_clear(start, size, insets):
    def add_notch(page):
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    player = start(HARD[3:4], size, timer=60, before=add_notch)
    assert player.measure(insets)["faults"] == []


def test_text_that_the_browser_enlarges_stays_inside(start):
    player = start(HARD[:1], (390, 700))
    player.page.add_style_tag(content=".label, #question { font-size: 30px !important }")
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.settle()
    assert player.measure()["faults"] == []


@pytest.mark.filterwarnings("ignore::roundel.quiz.QuizWarning")
def test_past_the_limits_text_shrinks_and_nothing_overlaps(start):
    player = start([ask(PROSE * 28, *filled(PROSE, 400, 20))], (320, 568))
    assert set(player.measure()["faults"]) <= {"a target is under 44 px"}


LONG_WORDS = ["Hippopotomonstrosesquippedaliophobia is ", "Donaudampfschifffahrtskapitän ", "W"]


@pytest.mark.parametrize("words", [PROSE, PROSE.upper(), HAN, *LONG_WORDS])
def test_four_long_answers_are_12_px_on_a_phone(start, words):
    player = start([ask(filled(words, 200, 1)[0], *filled(words, 75, 4))])
    assert player.measure()["text"] >= 12


def test_rotation_keeps_the_game(start):
    player = start(SMALL[1:])
    player.pop("3")
    player.page.set_viewport_size({"width": 844, "height": 390})
    player.settle()
    found = player.measure()
    assert (found["faults"], found["bubbles"], player.text("#score")) == ([], 3, "100")
    player.pop("5", "22")
    assert player.text("#score") == "360"


def test_nothing_gives_the_answer_away(start):
    player = start([ask("Which?", "a", "b", "c", "d")])
    deals = player.page.evaluate("""() => Array.from({ length: 400 }, () => {
        document.getElementById("again").click();
        const bubbles = [...document.querySelectorAll(".bubble")];
        const right = bubbles.find((bubble) => bubble.ariaLabel === "a");
        const rank = (key) => bubbles.filter((other) => key(other) < key(right)).length;
        return {
            tab: bubbles.indexOf(right),
            across: rank((bubble) => parseFloat(bubble.style.left) + bubbles.indexOf(bubble) / 1e3),
            colour: rank((bubble) => bubble.style.getPropertyValue("--tint")),
            markup: new Set(bubbles.map((b) => b.className + b.getAttributeNames())).size,
        };
    })""")
    assert {deal["markup"] for deal in deals} == {1}
    for sign in "tab", "across", "colour":
        counts = [sum(deal[sign] == rank for deal in deals) for rank in range(4)]
        assert all(70 < count < 130 for count in counts), (sign, counts)


def test_replay_has_a_new_order_and_new_places(start):
    player = start()
    first = player.win_game()
    player.press("#again")
    assert player.text("#score") == "0"
    second = player.win_game()
    assert [question for question, _ in first] == [question for question, _ in second][::-1]
    assert all(places != dict(second)[question] for question, places in first)


def test_rounds_draw_unseen_questions_first(start):
    player = start([ask(f"Q{n}", "yes", "no") for n in range(5)], rounds=2)
    first = player.win_game()
    player.press("#again")
    assert len({question for question, _ in first + player.win_game()}) == 4


def test_the_timer_ends_a_round(start):
    player = start(SMALL[:1], timer=10, play=False, before=lambda page: page.clock.install())
    page = player.page
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.press("#play", "Enter")
    player.pop("Quito")
    page.clock.run_for(7500)
    assert player.text("#clock") == "3"
    page.clock.run_for(2600)
    assert player.text("#message") == "Time’s up!"
    assert page.get_attribute(".bubble.right", "aria-label") == "Lima"
    page.press("#next", "Enter")
    assert (player.result()["rounds"][0]["outcome"], player.result()["score"]) == ("timeout", 100)


def test_sound_can_be_muted_and_stays_so(start):
    count_notes = "window.notes = 0; OscillatorNode.prototype.start = () => notes++;"
    count_notes += "OscillatorNode.prototype.stop = () => {};"
    player = start(SMALL[1:], before=lambda page: page.add_init_script(count_notes))
    player.pop("3")
    player.press("#mute")
    player.pop("5")
    assert player.page.evaluate("notes") == 1
    player.page.reload()
    assert player.page.get_attribute("#mute", "aria-pressed") == "true"


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(start, motion, moves):
    player = start(SMALL[:1], motion=motion)
    player.pop("Quito")
    assert bool(player.page.evaluate("document.getAnimations().length")) == moves


def test_text_is_never_markup(start):
    nasty = ["</script><script>throw 1</script>", "<!--<script>", "<img src=x> &amp; $title {n} $&"]
    player = start([ask(nasty[0], *nasty)], title="</title>" + nasty[2])
    assert player.page.title() == "</title>" + nasty[2]
    assert player.text("#question") == nasty[0]
    shown = player.bubble(nasty[1]).inner_text()
    assert "".join(shown.split()) == nasty[1]
    player.pop(nasty[2], nasty[0])
    player.press("#next")
    assert f"Right answer: {nasty[0]}" in player.text("#misses")


def test_the_result_reaches_every_bridge_though_one_is_broken(start):
    bridges = """window.sent = {};
        const bridge = (name) => ({ postMessage(json) { sent[name] = json; throw Error(name); } });
        window.ReactNativeWebView = bridge("react");
        window.RoundelAndroid = bridge("android");
        window.webkit = { messageHandlers: { roundel: bridge("ios") } };"""
    player = start(SMALL[:1], before=lambda page: page.add_init_script(bridges))
    player.win_game()
    sent = {name: json.loads(text) for name, text in player.page.evaluate("sent").items()}
    assert sent == dict.fromkeys(["react", "android", "ios"], player.result())


def test_a_sandboxed_frame_plays_and_tells_its_parent(start):
    page = start(play=False).page
    page.set_content(f"""<script>onmessage = (event) => (window.heard = event.data)</script>
        <iframe sandbox="allow-scripts" width="320" height="568"
                srcdoc="{html.escape(build(SMALL[:1]))}"></iframe>""")
    for name in "Play", "Mute", "Quito", "La Paz", "Results":
        page.frame_locator("iframe").get_by_role("button", name=name).press("Enter")
    assert page.wait_for_function("window.heard").json_value()["score"] == 220


@pytest.mark.parametrize(("lang", "instruction"), [("en", "Pop the WRONG"), ("zh", "戳破错误")])
def test_every_screen_passes_axe(start, lang, instruction):
    if not AXE.is_file():
        if os.environ.get("ROUNDEL_REQUIRE_BROWSER"):
            pytest.fail("ROUNDEL_REQUIRE_BROWSER is set, but axe-core is absent: run npm install")
        pytest.skip("axe-core is absent: run npm install")
    player = start(sample(lang).questions[:1], timer=600, play=False, motion="reduce")
    page = player.page
    page.add_script_tag(path=AXE)

    def violations():
        found = page.evaluate("axe.run()")["violations"]
        return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]

    assert page.get_attribute("html", "lang") == lang
    assert violations() == []
    player.press("#play")
    player.pop(*player.answers(False)[:2])
    assert instruction in player.text("#message")
    assert violations() == []
    player.pop(*player.answers(True))
    assert violations() == []
    player.press("#next")
    assert violations() == []
