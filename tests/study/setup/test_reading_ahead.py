import errno
import io

import pytest

from dissensus.config import load_config
from dissensus.problems import UserError
from dissensus.study.setup import reading_ahead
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


class SmallDisk(io.BytesIO):
    """As a real one does, it takes part of a write, and refuses only when it can take nothing."""

    def __init__(self, room):
        super().__init__()
        self.room = room

    def write(self, content):
        if self.tell() >= self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(content[: self.room - self.tell()])


@pytest.mark.parametrize("room", [None, 0, 100_000], ids=["no folder", "full", "fills up"])
def test_every_item_is_loaded_without_room_in_the_temporary_folder(site, monkeypatch, room):
    def temporary_file(**_):
        if room is None:
            raise FileNotFoundError(errno.ENOENT, "No usable temporary directory found")
        return SmallDisk(room)

    lab = site(3)
    monkeypatch.setattr(reading_ahead, "TemporaryFile", temporary_file)
    lab.restart(3_003)
    assert (lab.plan.changes, lab.plan.n_items) == (["Items added: 3,000."], 3_003)
