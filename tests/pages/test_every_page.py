"""What holds on all pages: safe text, small screens, marks, and headings that stay in view."""

import pytest

from paraeval.report.html.explanation import write_explanation
from paraeval_client.results.scores import Explanation, Match, Span

MARKUP = "</script></svg><img src=x onerror=alert(1)><!-- \"'&amp; {{ 1 }} $x_{$"
ODD_TEXT = f"😀 They purchased\u2028{MARKUP} שלום\u202e 汉\x01\r cars"
ODD_NAME = f"{MARKUP}\r\u202eשם" + "long" * 20
ARABIC = "اشترى الوزير سيارات كثيرة."
STUDIES = {
    "compare": ["compare", "--group-by", "domain", "--data"],
    "analyse": ["analyse", "--group-by", "domain", "--data"],
    "correlate": ["correlate", "--human", "adequacy"],
}
PAGES = [*STUDIES, "explain"]
EVERY_MARK_HAS_A_PARTNER = """() => [...document.querySelectorAll("mark.match")].map((mark) => {
  mark.dispatchEvent(new Event("mouseover", {bubbles: true}));
  const partners = [...document.querySelectorAll(".partner")];
  return partners.includes(mark) && partners.some((other) => other.parentNode !== mark.parentNode);
})"""


@pytest.fixture(scope="module")
def odd_data(write_rows, rows):
    changed = [dict(row) for row in rows[:24]]
    for row in changed:
        row["system"] = ODD_NAME if row["system"] == "second" else row["system"]
        if row["item"] == "s1":
            row |= {"item": MARKUP, "domain": MARKUP, "source": ARABIC, "hypothesis": ODD_TEXT}
            row["references"] = [f"They bought cars 😀 {MARKUP}"]
    return write_rows(changed)


@pytest.fixture
def opened(visit, write_page, odd_data):
    def open_page(name, **options):
        if name == "explain":
            words = ["explain", "-H", ODD_TEXT, "-r", f"They bought cars 😀 {MARKUP}"]
        else:
            words = [*STUDIES[name], odd_data, "--resamples", 50]
        return visit(write_page(*words, "-m", "paraeval-mt++", "-l", "en"), **options)

    return open_page


@pytest.mark.parametrize("name", PAGES)
def test_users_text_stays_text_and_its_marks_are_in_place(opened, name):
    page = opened(name)
    text = page.locator(".texts dd", has_text="purchased").filter(has_text="onerror").first
    assert text.text_content() == ODD_TEXT
    assert text.locator("mark.word").all_text_contents() == ["purchased"]
    assert text.locator("mark").last.text_content() == "cars"
    assert page.locator("img, link, [src], [href]:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 3


@pytest.mark.parametrize("name", STUDIES)
def test_an_odd_name_can_be_chosen_and_arabic_runs_from_the_right(opened, name):
    page = opened(name)
    page.select_option("[name=system]" if name == "correlate" else "[name=a]", ODD_NAME)
    page.reload()
    assert ODD_NAME in page.locator("article dt").filter(has_text="long").first.text_content()
    source = page.locator("dd", has_text=ARABIC).first
    assert source.evaluate("(text) => getComputedStyle(text).direction") == "rtl"


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_the_texts_are_on_the_screen(opened, name):
    page = opened(name, width=390)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    boxes = page.locator(".texts dd").evaluate_all(
        "(all) => all.map((e) => e.getBoundingClientRect())"
    )
    assert boxes
    assert all(box["left"] >= 0 and box["right"] <= 390 and box["width"] > 300 for box in boxes)


@pytest.mark.parametrize("name", PAGES)
def test_the_keyboard_reaches_each_match_and_shows_its_partner(opened, name):
    page = opened(name)
    text = page.locator(".texts dd", has_text="purchased").filter(has_text="onerror").first
    if name in STUDIES:
        page.fill("[name=q]", "onerror")
    for _ in range(20):
        page.keyboard.press("Tab")
        if text.locator(":focus").count():
            break
    for _ in ("😀", "They"):
        page.keyboard.press("ArrowRight")
    assert set(page.locator(".partner").all_text_contents()) == {"purchased", "bought"}
    assert "purchased for bought: word paraphrase, credit 0." in page.text_content("#caption")
    page.keyboard.press("Tab")
    assert text.locator(":focus").count() == 0


@pytest.mark.parametrize("name", PAGES)
def test_every_marked_word_outlines_a_partner(opened, name):
    assert set(opened(name).evaluate(EVERY_MARK_HAS_A_PARTNER)) == {True}


def test_a_match_that_a_stronger_one_hides_still_has_its_partner(visit, tmp_path):
    large, big, huge = Span(0, 5, "large"), Span(0, 3, "big"), Span(4, 8, "huge")
    matches = [Match("contextual", big, large, 0, 0.9), Match("contextual", huge, large, 0, 0.3)]
    write_explanation(
        tmp_path / "page.html", Explanation(0.5, {}, "m", "big huge", ["large"], matches)
    )
    page = visit(tmp_path / "page.html")
    assert page.evaluate(EVERY_MARK_HAS_A_PARTNER) == [True] * 3
    page.hover("mark >> text=huge")
    assert page.locator(".partner").all_text_contents() == ["huge", "large"]
    colours = page.locator("mark").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e).backgroundColor)"
    )
    strong, weak, _ = (float(colour.rstrip(")").rpartition("/")[2]) for colour in colours)
    assert strong > 2 * weak


@pytest.mark.parametrize("width", [1280, 390])
def test_a_long_table_keeps_its_heading_in_view(visit, write_page, rows, width):
    text = " ".join(row["references"][0] for row in rows[:40:4])
    page = visit(write_page("explain", "-H", text.replace("the", "no"), "-r", text), width)
    table = page.locator(".words").first
    table.locator("tbody tr").nth(60).evaluate("(row) => row.scrollIntoView({block: 'center'})")
    heading = table.locator("thead").bounding_box()
    assert table.locator("tbody tr").first.bounding_box()["y"] < -100 < -1 < heading["y"] < 400


@pytest.mark.parametrize("name", ["compare", "correlate"])
def test_scores_without_texts_make_a_page_too(visit, write_page, write_rows, name):
    data = write_rows({"system": f"s{n % 3}", "h": n % 7, "m": n * n % 11} for n in range(600))
    words = ["compare", "--data", data] if name == "compare" else [name, data, "--human", "h"]
    page = visit(write_page(*words, "--scores", "m", "--resamples", 0))
    assert page.inner_text("#count b") == ("200 segments" if name == "compare" else "600 outputs")
    assert page.locator("article .scores").count() == 25
    assert page.is_hidden("[name=q]")
