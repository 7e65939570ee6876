"""The overview says each thing once, and claims no more than was looked for."""

from playwright.sync_api import expect

from dissensus.analysis.diagnosis_report import Diagnosis, Finding
from support.listening import listening
from support.studies import ADMIN_KEY
from support.workbench import fill, read


def test_a_finding_gives_only_what_the_headline_has_not_said():
    sentence = "1 of 5 annotators may be careless: alpha is 0.81 without them."
    diagnosis = Diagnosis(action="review_annotators", sentence=sentence, advice="", rests_on="careless")
    text = "1 of 5 annotators may be careless; alpha is 0.81 without them. For 2 there is too little evidence."
    finding = Finding(source="annotators", topic="careless", found=True, text=text)
    assert diagnosis.beyond_sentence(finding) == "For 2 there is too little evidence."
    assert diagnosis.beyond_sentence(finding.model_copy(update={"topic": "rest"})) == text


def test_the_headline_is_not_repeated(site):
    study = site(60)
    fill(study, dict.fromkeys(["ann", "bo", "cy", "di"], "yn" * 30) | {"ed": "y" * 60})
    study.report()
    assert read(study, "").count("may be answering without care") == 1


def test_too_little_evidence_is_not_shown_as_a_clean_result(site):
    study = site(2)
    fill(study, {"ann": "yn", "bo": "yy"})
    study.report()
    assert "there is too little evidence either way" in read(study, "")


def test_a_comparison_names_its_leading_system(site, new_page):
    replies = {"<b>new": "Good.", "old": "Poor."}
    rows = [
        {"id": f"p{number}", "text": f"Prompt {number}", "model": system, "reply": reply}
        for number in range(4)
        for system, reply in replies.items()
    ]
    better = {"annotation_type": "pairwise", "name": "better", "description": "Which?", "items_key": "responses"}
    study = site(rows, compare={"system_key": "model", "response_key": "reply"}, annotation_schemes=[better])
    ann = study.annotator("ann")
    for likes_good in (True, True, True, False):
        step = ann.next()
        good_is_left = step["html"].index("Good.") < step["html"].index("Poor.")
        ann.submit(step["item_id"], {"better": "A" if good_is_left == likes_good else "B"}).raise_for_status()
    study.report()
    with listening(study) as url:
        page = new_page(extra_http_headers={"X-API-Key": ADMIN_KEY})
        page.goto(f"{url}/admin")
        expect(page.locator("#leader")).to_contain_text("<b>new is first of 2 systems")
