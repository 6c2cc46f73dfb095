from generator.engine import count_text, list_text, player_name


def test_players_are_numbered_from_one():
    assert player_name(0) == "Player 1"


def test_only_one_is_singular():
    assert [count_text(n, "card") for n in (0, 1, 2)] == ["0 cards", "1 card", "2 cards"]


def test_lists_of_every_length_read_as_english():
    assert [list_text(range(n)) for n in range(4)] == ["nothing", "0", "0 and 1", "0, 1 and 2"]
