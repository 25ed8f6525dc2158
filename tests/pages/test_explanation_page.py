"""The page of `explain`."""

from paraeval.metrics.plus import evidence
from paraeval.report.html.notes import NOTES

TEXTS = ["-H", "Prices did not rise by 5 percent.", "-r", "Prices rose by 7 percent."]


def test_the_page_defines_its_columns_and_the_notes_that_it_has(visit, write_page):
    page = visit(write_page("explain", *TEXTS))
    cells = page.locator("table:has-text('notes') td:last-child").all_text_contents()
    notes = {note for cell in cells for note in cell.split(", ") if note}
    assert "changed number or measure" in notes
    assert set(page.locator("#definitions dt").all_text_contents()) == {
        *("weight", "credit", "notes"),
        *notes,
    }


def test_every_note_of_the_graded_metrics_has_a_meaning():
    notes = {*evidence._FAULT_NOTES.values(), *(note for _, note in evidence._NOTES.values())}
    assert notes <= NOTES.keys()


def test_a_heading_sorts_its_table_by_number(visit, write_page):
    table = visit(write_page("explain", *TEXTS)).locator("table").first

    def sorted_weights():
        table.get_by_role("button", name="weight").click()
        return list(map(float, table.locator("td:nth-child(2)").all_text_contents()))

    descending, ascending = sorted_weights(), sorted_weights()
    assert ascending == sorted(descending) == descending[::-1] != descending


def test_claims_come_with_the_meaning_of_their_verdicts(visit, write_page):
    texts = ["-H", "The factory employs 500 workers.", "-S", "The factory employs 300 workers."]
    page = visit(write_page("explain", "-m", "faithfulness", *texts))
    assert page.inner_text("mark.fault") == "500"
    assert "verdict" in page.locator("#definitions dt").all_text_contents()
