import errno

import pytest

from dissensus.formats.saving import save


def test_a_failed_write_leaves_the_good_file_and_a_whole_one_keeps_its_link_and_mode(tmp_path):
    def until_the_disk_is_full():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    file, link = tmp_path / "labels.csv", tmp_path / "link.csv"
    file.write_bytes(b"good")
    file.chmod(0o600)
    link.symlink_to(file)
    with pytest.raises(OSError, match="No space"):
        save(until_the_disk_is_full(), link)
    assert (file.read_bytes(), sorted(tmp_path.iterdir())) == (b"good", [file, link])
    save([b"better"], link)
    assert (file.read_bytes(), file.stat().st_mode & 0o777, link.is_symlink()) == (b"better", 0o600, True)
