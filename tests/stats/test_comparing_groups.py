import csv
import io
import json

import pytest
import sacrebleu

TEXTS = {
    "en-de": ["der Zug fuhr um zwölf Uhr ab", "die Fabrik wurde im Mai geschlossen"],
    "en-zh": ["火车在中午十二点出发了", "工厂在五月份关闭了"],
}
ROWS = [
    {"lp": lp, "system": system, "item": item, "domain": domain, "ref": text, "hyp": text[cut:]}
    for lp, texts in TEXTS.items()
    for item, (text, domain) in enumerate(zip(texts, ["travel", "news"], strict=True))
    for system, cut in [("old", 4), ("new", 1)][:: -1 if item else 1]
]


@pytest.fixture
def compare(cli, tmp_path):
    def run(rows, *words):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return cli("compare", "--data", tmp_path / "rows.jsonl", "-m", "bleu", *words)

    return run


def test_a_group_is_compared_as_its_rows_alone_are_against_the_same_baseline(compare):
    flags = ["--lp", "en-de", "-f", "json"]
    grouped = json.loads(compare(ROWS, *flags, "--group-by", "domain").out)
    for domain in ("travel", "news"):
        rows = [row for row in ROWS if row["domain"] == domain]
        alone = json.loads(compare(rows, *flags, "--baseline", "old").out)
        assert grouped["groups"][domain]["tests"] == alone["tests"]
        assert [system["groups"][domain]["metrics"] for system in grouped["systems"]] == [
            system["metrics"] for system in alone["systems"]
        ]
    whole = json.loads(compare(ROWS, *flags).out)
    assert [s["metrics"] for s in grouped["systems"]] == [s["metrics"] for s in whole["systems"]]


def test_language_pairs_keep_their_tokenizers_and_are_never_pooled(compare):
    rows = csv.DictReader(io.StringIO(compare(ROWS, "--group-by", "lp", "-f", "csv").out))
    assert {row["group"]: float(row["score"]) for row in rows if row["system"] == "old"} == {
        lp: pytest.approx(
            sacrebleu.BLEU(trg_lang=lp[-2:]).corpus_score([t[4:] for t in texts], [texts]).score
        )
        for lp, texts in TEXTS.items()
    }
    assert "lp en-zh: bleu" in compare(ROWS, "--group-by", "lp").out
    assert "one language pair" in compare(ROWS, "--group-by", "domain").err


def test_the_page_has_a_section_for_each_group(compare, tmp_path):
    compare(ROWS, "--lp", "en-de", "--group-by", "domain", "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    for title in ("domain travel: bleu", "domain news: bleu"):
        assert f"<summary>{title}</summary>" in page


def test_an_item_belongs_to_one_group(compare):
    assert "compared on the same items" in compare(ROWS, "--group-by", "system").err


def test_a_wmt_test_set_is_grouped_by_its_attributes(cli, tmp_path):
    texts = dict(zip(["travel", "news"], TEXTS["en-de"], strict=True))
    documents = "".join(
        f'<doc id="{domain}.1" origlang="en" domain="{domain}">'
        f'<src lang="en"><p><seg id="1">source</seg></p></src>'
        f'<ref lang="de" translator="A"><p><seg id="1">{text}</seg></p></ref>'
        f'<hyp lang="de" system="old"><p><seg id="1">{text[4:]}</seg></p></hyp></doc>'
        for domain, text in texts.items()
    )
    path = tmp_path / "set.xml"
    path.write_text(f'<?xml version="1.0"?>\n<dataset id="sample">{documents}</dataset>')
    for files in (["--data", path], [path, "-i", path]):
        run = cli("compare", *files, "-m", "bleu", "--group-by", "domain", "-f", "json")
        [system] = json.loads(run.out)["systems"]
        assert {
            name: own["metrics"]["bleu"]["score"] for name, own in system["groups"].items()
        } == {
            domain: pytest.approx(sacrebleu.corpus_bleu([text[4:]], [[text]]).score)
            for domain, text in texts.items()
        }
