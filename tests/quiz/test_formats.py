"""Question files of each format, through `load`."""

import base64
import csv
import io
import json
import warnings
from urllib.parse import quote

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundel.quiz import QuizWarning, bank, load, sample
from roundel.quiz.questions import why_unplayable

pytestmark = pytest.mark.filterwarnings("ignore::roundel.quiz.QuizWarning")

KAHOOT = [
    "Question - max 120 characters",
    *(f"Answer {n} - max 75 characters" for n in range(1, 5)),
    "Correct answer(s) - choose at least one",
]
BLOOKET = [
    "Question Text",
    *["Answer 1", "Answer 2", "Answer 3\n(Optional)", "Answer 4\n(Optional)"],
    "Correct Answer(s)\n(Only include Answer #)",
]
QUIZIZZ = ["Question Text", *(f"Option {n}" for n in range(1, 5)), "Correct Answer"]
CHINESE = ["题目", "选项A", "选项B", "选项C", "选项D", "答案"]
NUMBERED = ["question", *(f"choice {n}" for n in range(1, 5)), "key"]
PETS = ["Pet?", "cat", "dog", "eel", "fox"]
GOOD = [*PETS, "A"]


def as_csv(*rows):
    csv.writer(stream := io.StringIO()).writerows(rows)
    return stream.getvalue()


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "questions"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(path)

    return read


def brief(found):
    """Each question as its text and then its answers, the right ones starred."""
    return [[q.text, *("*" * a.correct + a.text for a in q.answers)] for q in found.questions]


def right(found):
    return [answer.text for answer in found.questions[-1].answers if answer.correct]


@pytest.mark.parametrize("save", [lambda rows: as_csv(*rows), lambda rows: as_xlsx(quiz=rows)])
def test_our_own_table(read, save):
    rows = [
        ["My quiz"],
        ["Wrong 1", " QUESTION ", "Correct", "Wrong 2", "Correct 2", "Notes"],
        ["007", "Which, then?", "B", "", "", "B is its text"],
        [],
        [1, "Even?", 2, 3, 4],
        ["", "Water is wet.", "true"],
    ]
    assert brief(read(save(rows))) == [
        ["Which, then?", "*B", "007"],
        ["Even?", "*2", "*4", "1", "3"],
        ["Water is wet.", "*True", "False"],
    ]


@pytest.mark.parametrize("header", [KAHOOT, BLOOKET, QUIZIZZ])
def test_formats_whose_keys_are_numbers_settle_them(read, header):
    rows = [["Import\nTemplate"], ["Question #", *header], [1, "1+1?", 2, 1, 4, 3, 1], [2]]
    for content in as_csv(*rows), as_xlsx(quiz=rows):
        found = read(content)
        assert (brief(found), found.skipped) == ([["1+1?", "*2", "1", "4", "3"]], ())


def test_quizizz_instructions_are_no_question_and_polls_are_skipped(read):
    found = read(
        as_csv(
            [*QUIZIZZ, "Question Type"],
            ["Text of the question\n\n(required)", *["Text for option"] * 4, "The correct one"],
            [*PETS, "1,3", "Checkbox"],
            [*PETS, "1", "Poll"],
        )
    )
    assert (right(found), found.skipped) == (["cat", "eel"], ((4, 'its type is "Poll"'),))


@pytest.mark.parametrize("header", [CHINESE, NUMBERED, ["问题", "A", "B", "C", "D", "正确答案"]])
@pytest.mark.parametrize(
    ("key", "expected"),
    [
        *[(key, ["dog"]) for key in ["B", "b", "Ｂ", "(B)", "2", "2.0", "dog", "DOG", "B. dog"]],
        *[(key, ["cat", "eel"]) for key in ["A,C", "A、C", "a c", "1,3", "1.3", "cat; eel"]],
        *[(key, ["dog"]) for key in ["Option B", "answer 2", "选项B", "B - dog"]],
        ("ABD", ["cat", "dog", "fox"]),
    ],
)
def test_keys(read, header, key, expected):
    assert right(read(as_csv(header, [*PETS, key]))) == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (["天是蓝的", "", "", "", "", "对"], ["天是蓝的", "*对", "错"]),
        (["天是绿的", "", "", "", "", "×"], ["天是绿的", "对", "*错"]),
        (["Up is down", "", "", "", "", "FALSE"], ["Up is down", "True", "*False"]),
        (["天是绿的", "正确", "错误", "", "", "错"], ["天是绿的", "正确", "*错误"]),
        (["Gap?", "a1", "", "c3", "", "C"], ["Gap?", "a1", "*c3"]),
        (["Own letters?", "A. one", "B. two", "", "", "B"], ["Own letters?", "one", "*two"]),
        (["Who?", "A. Smith", "J. Doe", "", "", "A"], ["Who?", "*A. Smith", "J. Doe"]),
        (["Which?", "C", "Go", "Lua", "", "C"], ["Which?", "C", "Go", "*Lua"]),
        (["Agree?", "1", "2", "", "", "2"], ["Agree?", "1", "*2"]),
    ],
)
def test_rows_of_a_chinese_bank(read, row, expected):
    assert brief(read(as_csv(["序号", *CHINESE, "解析"], [1, *row, "略"]))) == [expected]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (NUMBERED, [GOOD, ["1+1?", "2", "3", "4", "5", "2"]]),
        (CHINESE, [GOOD, ["1+1?", "2", "3", "4", "5", "2"]]),
        (NUMBERED, [GOOD, ["Vitamin?", "C", "D", "A", "B", "C"]]),
        (CHINESE, [GOOD, ["Blood?", "A", "B", "AB", "O", "AB"]]),
        (CHINESE, [[*PETS, "dog"], ["Vitamin?", "C", "D", "A", "B", "C"]]),
    ],
)
def test_a_key_with_two_meanings_is_an_error(read, header, rows):
    with pytest.raises(ValueError, match=r"row 3, column .*: answer key .* is ambiguous"):
        read(as_csv(header, *rows))


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ([*PETS, "E"], 'answer key "E", but there are 4 options'),
        ([*PETS, "0"], 'answer key "0", but there are 4 options'),
        ([*PETS, "cab"], 'answer key "cab" matches none of its options'),
        (["Gap?", "a1", "", "c3", "", "B"], 'answer key "B" matches none of its options'),
        ([*PETS, ""], "it has no answer key"),
        ([*PETS, "ABCD"], "it has no wrong answer to pop"),
        (["Discuss.", "", "", "", "", "At length"], "it has no wrong answer to pop"),
        (["", *GOOD[1:]], "it has no question text"),
        (["Twins?", "same", "same", "", "", "A"], '"same" is both a right and a wrong answer'),
        (["x" * 2001, *GOOD[1:]], "it has a text over the limit of 2,000 characters"),
    ],
)
def test_an_unplayable_row_is_skipped_with_a_warning(read, row, reason):
    with pytest.warns(QuizWarning, match="questions, row 3: skipped: "):
        found = read(as_csv(CHINESE, GOOD, row))
    assert (len(found.questions), found.skipped) == (1, ((3, reason),))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Answer (correct),Answer (wrong),Answer (wrong)", "yes,no,nay"),
        ("Right Answer,Wrong Answer #1,Wrong Answer #2", "yes,no,nay"),
        ("Correct,Wrong.1,Wrong two,Correct (%),Answer (explanation)", "yes,no,nay,45,why"),
        ("Option (A),Option (B),Option (C),Correct Option,Answer", "yes,no,nay,A,yes"),
        ("A.,B.,C.,Answer", "yes,no,nay,A"),
        ("Answer,Answer,Answer,Correct", "yes,no,nay,1"),
    ],
)
def test_spellings_of_a_header(read, header, row):
    found = read(f"Question #,Question,{header}\n1,So?,{row}\n")
    assert brief(found) == [["So?", "*yes", "no", "nay"]]


def test_beside_wrong_columns_each_answer_column_is_right(read):
    assert right(read("Question,Answer,Answer,Wrong\nEven?,2,4,5\n")) == ["2", "4"]


def test_answers_with_no_key_are_no_known_layout(read):
    with pytest.raises(ValueError, match="like this works"):
        read("Question,Answer,Answer,Answer\nSo?,yes,no,nay\n")


def test_a_last_question_is_never_taken_for_a_total(read):
    assert right(read("question,correct,wrong\n1+1,2,3\n1+2,3,4\nName of +?,Sum,7\n")) == ["Sum"]


def test_keys_that_may_count_from_zero_are_an_error(read):
    with pytest.raises(ValueError, match=r"row 3, .* from 0 or from 1"):
        read(as_csv(NUMBERED, [*PETS, 1], [*PETS, 0]))
    assert right(read(as_csv(NUMBERED, [*PETS, 4], [*PETS, 0]))) == ["fox"]


def test_among_keys_of_text_a_missing_number_is_no_position(read):
    found = read(as_csv(NUMBERED, [*PETS, "dog"], ["1+1?", 3, 4, 5, 6, 2]))
    assert found.skipped == ((3, 'answer key "2" matches none of its options'),)


def test_a_list_of_wrong_answers_is_not_one_answer(read):
    found = read('question,correct,incorrect answers\nMany?,5,"1,000"\nPet?,cat,"eel, fox"\n')
    assert found.skipped == ((3, "its wrong answers share one cell; give each a column"),)


@pytest.mark.parametrize(("key", "truth"), [("Y", "对"), ("1", "对"), ("X", "错"), ("不对", "错")])
def test_short_signs_in_a_question_whose_type_is_true_or_false(read, key, truth):
    assert right(read(f"题型,题目,答案\n判断题,天是蓝的,{key}\n")) == [truth]


def test_feedback_in_aiken_stays_out_of_the_next_question(read):
    found = read(
        "One?\n(A) x\n(B) y\nCorrect answer: B. y\nFeedback: it is y\n"
        "二？\nA.甲\nB.乙\n【答案】A\n解析：是甲\n"
    )
    assert (brief(found), found.skipped) == ([["One?", "x", "*y"], ["二？", "*甲", "乙"]], ())


def test_every_sheet_is_read_or_named(read):
    found = read(
        as_xlsx(
            notes=[["Hello"]],
            one=[CHINESE, GOOD, [name + " " for name in CHINESE], [*PETS, "B"]],
            two=[["question", "answer"], ["Yes?", True], ["Sum?", "#REF!"]],
        )
    )
    assert [question.text for question in found.questions] == ["Pet?", "Pet?", "Yes?"]
    assert found.skipped == (
        (3, 'a cell holds the spreadsheet error #REF! (sheet "two")'),
        (1, 'the whole sheet, which has no header of questions (sheet "notes")'),
    )


def test_a_second_header_with_other_columns_is_an_error(read):
    with pytest.raises(ValueError, match="row 3: a second header"):
        read(as_csv(CHINESE, GOOD, CHINESE[::-1], GOOD[::-1]))


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("&", "&amp;").replace("é", "&eacute;").replace("<", "&lt;"),
        quote,
        lambda text: base64.b64encode(text.encode()).decode(),
    ],
)
def test_open_trivia_db(read, encode):
    item = {
        "type": encode("multiple"),
        "question": encode("Café &amp; <b>?"),
        "correct_answer": encode("100%25"),
        "incorrect_answers": [encode("R&D")],
    }
    found = read(json.dumps({"response_code": 0, "results": [item, {"question": "?"}]}))
    assert (
        brief(found) == brief(read(json.dumps([item]))) == [["Café &amp; <b>?", "*100%25", "R&D"]]
    )
    assert [row for row, _ in found.skipped] == [2]


def test_aiken(read):
    found = read(
        "A. Lincoln was\nwhat?\nA. A {president}\nB) A poet\nANSWER: A\n"
        "No key?\nA. x\nB. y\n\n"
        "Too far?\nA. x\nB. y\nANSWER: E\n\n"
        "Discuss.\n\n"
        "哪个？\n\nA、甲\nB、乙\nC、丙\n答案：BC\n"
    )
    assert brief(found) == [
        ["A. Lincoln was\nwhat?", "*A {president}", "A poet"],
        ["哪个？", "甲", "*乙", "*丙"],
    ]
    assert found.skipped == (
        (6, "no ANSWER line follows its options"),
        (10, 'answer key "E", but there are 2 options'),
        (15, "it has no options"),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("::Title:: Two\nlines?{=a#Yes ~b#No ####Note}", ["Two lines?", "*a", "b"]),
        ("// note\n$CATEGORY: x\n\nQ {\n=a\n// why\n\n~b\n\n}", ["Q", "*a", "b"]),
        ("Q{~%50%a ~%50%b ~%-100%c ~%0%d ~50% e}", ["Q", "*a", "*b", "c", "d", "50% e"]),
        ("Ice is hot.{F#No#Yes}", ["Ice is hot.", "True", "*False"]),
        ("Q{~a~b=c} // easy", ["Q", "a", "b", "*c"]),
        ("Q{ = a ~ b = c }", ["Q", "*a", "b", "*c"]),
        ("A. Smith?\nAnswer: {=a ~b}", ["A. Smith? Answer:", "*a", "b"]),
        ("Ice is cold. {TRUE}", ["Ice is cold.", "*True", "False"]),
        ("Cats {~bark =purr} softly.", ["Cats _____ softly.", "bark", "*purr"]),
        (r"\{a\}\: x\ny{=1\=1 ~\~\#\\}", ["{a}: x\ny", "*1=1", "~#\\"]),
        ("[html]<p>H<sub>2</sub>O &amp; co</p>{=<b>a</b> ~b}", ["H₂O & co", "*a", "b"]),
        ("[markdown]Is it **not**?{=`a` ~b}", ["Is it not?", "*a", "b"]),
        ("Cafe\u0301\xa0size?\xa0{=5\xa0m ~b}", ["Café size?", "*5\xa0m", "b"]),
        ("Tag?{=</script> ~p->next}", ["Tag?", "*</script>", "p->next"]),
    ],
)
def test_gift(read, text, expected):
    found = read(text)
    assert (brief(found), found.skipped) == ([expected], ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Discuss.{}", "essay"),
        ("Sum?{#4}", "numerical"),
        ("Name?{=a =b}", "short-answer"),
        ("Match.{=a -> b =c -> d}", "matching"),
        ("Just words.", "no answers"),
        pytest.param("[html]" + "<a" * 200_000 + "{T}", "limit of 20,000", id="broken tags"),
        ("Open?{=a ~b", "one pair"),
        ("One?{T}\nTwo?{F}", "one pair"),
        ("None?{~a ~b}", "no answer is marked"),
        ("Law?{=E=mc2 ~F}", "an = stands inside"),
        ("Root?{=x = 2 ~x = 3}", "an = stands inside"),
        ("Sum?{\n~3#No, 1+1=2\n~%100%2\n}", "an = stands inside"),
        ("Sum?{\n=2+2=4\n~five\n}", "an = stands inside"),
        ('[html]<img src\\="a.png">What?{=a ~b}', "picture"),
    ],
)
def test_gift_that_cannot_be_played(read, text, reason):
    found = read(f"First?{{T}}\n\n{text}\n\nLast?{{F}}\n")
    ((line, given_reason),) = found.skipped
    assert (len(found.questions), line) == (2, 3)
    assert reason in given_reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    "text",
    [
        "问题;正确答案;错误答案1\r\n首都是哪里？;北京;上海\r\n",
        "首都是哪里？\r\nA. 北京\r\nB. 上海\r\nANSWER: A\r\n",
        "首都是哪里？{=北京 ~上海}\r\n",
        '[{"question":"首都是哪里？","correct_answer":"北京","incorrect_answers":["上海"]}]',
    ],
)
def test_every_format_in_every_encoding(read, text, encoding):
    assert brief(read(text.encode(encoding))) == [["首都是哪里？", "*北京", "上海"]]


@pytest.mark.parametrize(
    "content", ["", "name,size\na,1\n", "Discuss.{}", "question,correct,wrong\n", '{"results": []}']
)
def test_a_file_with_nothing_to_play_shows_a_layout_that_works(read, content):
    with pytest.raises(ValueError, match="like this works") as error:
        read(content)
    example = str(error.value).partition("works:\n")[2]
    assert right(read(example)) == ["Lima"]


@pytest.mark.parametrize(
    ("content", "message"), [("[" * 100_000, "nested too deeply"), ('{"a":\n', "line 2: not valid")]
)
def test_bad_json(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_too_many_columns(read):
    with pytest.raises(ValueError, match="limit of 256 columns"):
        read("question,correct" + ",wrong" * 300)


def test_too_many_questions(read, monkeypatch):
    monkeypatch.setattr(bank, "MAX_QUESTIONS", 2)
    with pytest.raises(ValueError, match="limit of 2 questions"):
        read("Q{T}\n\n" * 3)


@pytest.mark.parametrize("lang", ["en", "zh-CN"])
def test_the_samples_are_all_playable(lang):
    found = sample(lang)
    assert (len(found.questions), found.skipped) == (10, ())
    assert found.questions[0].text.isascii() == (lang == "en")


def soup(start, *pieces):
    return st.lists(st.sampled_from(pieces), max_size=40).map(
        lambda p: (start + "".join(p)).encode()
    )


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text() | st.just("Ym9vbGVhbg=="),
    st.lists,
    max_leaves=5,
)
FIELDS = dict.fromkeys(["type", "question", "correct_answer", "incorrect_answers"], JSON)
CELLS = [*',,,,\n"', "A", "AB", "1", "2", "1,2", "对", "true", "x", "A. x", "答案", "题目"]


@pytest.mark.parametrize(
    "contents",
    [
        st.binary(),
        soup(as_csv(CHINESE), *CELLS),
        soup("question,correct,wrong\n", *CELLS),
        soup("Q\nA. x\n", "\n", "\n", "A. ", "B) ", "ANSWER: ", "A", "B", "x", "ß", "答案："),
        soup("Q{=", *"{}~=#:\\%\n\nT5 x", "::", "//", "[html]", "<![", "<sup>", "&#", "%50%"),
        st.lists(st.fixed_dictionaries(FIELDS) | JSON).map(lambda v: json.dumps(v).encode()),
    ],
    ids=["bytes", "keyed", "simple", "aiken", "gift", "opentdb"],
)
@given(data=st.data())
def test_any_content_gives_playable_questions_or_a_clear_error(read, tmp_path, contents, data):
    try:
        with warnings.catch_warnings(action="ignore", category=QuizWarning):
            outcome = not any(map(why_unplayable, read(data.draw(contents)).questions))
    except ValueError as error:
        outcome = str(error).startswith(str(tmp_path))
    assert outcome


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("opentdb.json", 500, "False"),
        ("chinese_bank.xlsx", 180, "缓冲区溢出"),
        ("kahoot.xlsx", 16, "Keep singing gently and with good technique"),
    ],
)
def test_real_files(shared, name, count, first):
    found = load(shared / "quiz" / name)
    assert (len(found.questions), found.skipped) == (count, ())
    assert [answer.text for answer in found.questions[0].answers if answer.correct] == [first]


def test_real_gift_files_agree_with_their_reference_parse(shared, read):
    for path in sorted((shared / "quiz" / "gift").glob("*.gift")):
        parsed = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        parsed = [entry for entry in parsed if entry["type"] != "Category"]
        expected = [
            [entry["isTrue"], not entry["isTrue"]]
            if entry["type"] == "TF"
            else [c["isCorrect"] or (c["weight"] or 0) > 0 for c in entry["choices"]]
            for entry in parsed
            if entry["type"] in ("MC", "TF")
        ]
        found = read(path.read_bytes() + b"\n\nLast?{T}")
        assert [[a.correct for a in q.answers] for q in found.questions[:-1]] == expected, path
        assert len(found.skipped) == len(parsed) - len(expected), path
