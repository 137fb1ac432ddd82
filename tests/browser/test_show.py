"""`show` prints the report's word pages, so it is tested on the same result."""


def test_ranking(sensedrift, report):
    lines = sensedrift("show", report.parent).splitlines()
    assert lines[0].split()[:2] == ["word", "score"]
    assert lines[1].split()[:2] == ["1", "mouse"]
    assert lines[1].index("yes") == lines[0].index("changed")


def test_senses_and_examples(sensedrift, report):
    printed = sensedrift("show", report.parent, "MOUSE")
    assert printed.startswith("Between 1900-1949 and 2000-2049, “mouse” gained")
    assert ", gained)\n" in printed and "  near: " in printed
    assert 0 < printed.count("«mouse»") < 48


def test_all_uses(sensedrift, report):
    senses = sensedrift("show", report.parent, "mouse", "--all").split("least like")[0]
    assert senses.count("«mouse»") == 48


def test_a_word_without_a_score(sensedrift, report):
    assert "could not be scored (not found" in sensedrift("show", report.parent, "zeppelin")


def test_an_unknown_word(sensedrift, report):
    assert "try mouse" in sensedrift("show", report.parent, "mousetrap", status=1)
