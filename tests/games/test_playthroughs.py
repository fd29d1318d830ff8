import pytest

from games import catalog
from tests.games import playthrough

FILES = sorted(playthrough.FOLDER.glob("*.txt"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_recorded_round_plays_out_as_it_did(path):
    """If this fails, stored rounds would replay differently: add a new rules version instead."""
    recorded = path.read_text(encoding="utf-8")
    table, moves = playthrough.read(recorded)
    assert playthrough.write(table, moves).splitlines() == recorded.splitlines()
    assert table.state.over


def test_every_game_and_rules_version_has_a_playthrough():
    recorded = {playthrough.read(path.read_text(encoding="utf-8"))[0].game for path in FILES}
    assert recorded == set(catalog.GAMES)


def test_a_new_recording_replays_and_never_replaces_an_old_one(tmp_path, monkeypatch):
    monkeypatch.setattr(playthrough, "FOLDER", tmp_path)
    recorded = playthrough.record("snap", "new", 'deck="tens"').read_text(encoding="utf-8")
    table, moves = playthrough.read(recorded)
    assert table.setup.options.deck == "tens"
    assert playthrough.write(table, moves) == recorded
    with pytest.raises(FileExistsError):
        playthrough.record("snap", "new")
