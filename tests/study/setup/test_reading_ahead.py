import pytest

from dissensus.config import load_config
from dissensus.problems import UserError
from dissensus.study.setup.applying import apply
from support.studies import numbered


@pytest.mark.both_databases
def test_annotators_go_on_while_edited_files_are_read(site):
    lab = site(3)
    ann, answered = lab.annotator("ann"), []
    lab.project.edit([*numbered(2), {"id": "i3", "text": "Edited"}, {"id": "new", "text": "New"}])

    def answer_meanwhile(step, share):
        if step.startswith("Reading"):
            answered.append(ann.answer(ok="yes"))

    study, plan = apply(load_config(lab.project.path, print), progress=answer_meanwhile)
    study.database.close()
    assert answered == ["i1"]
    assert plan.changes[:2] == ["Items added: 1.", "Items edited or brought back: 1."]
    assert [ann.answer(ok="no") for _ in range(3)] == ["i2", "i3", "new"]
    assert len(lab.export()) == 4


def test_an_item_that_is_answered_while_its_edit_is_read_keeps_its_text(site):
    lab = site(1)
    ann = lab.annotator("ann")
    lab.project.edit([{"id": "i1", "text": "Edited"}])

    def answer_meanwhile(step, share):
        if step.startswith("Reading"):
            ann.answer(ok="yes")

    with pytest.raises(UserError, match="has changed, and the item has answers"):
        apply(load_config(lab.project.path, print), progress=answer_meanwhile)
