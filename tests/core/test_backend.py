from harness.calls import LEVELS, call


def test_the_backend_that_was_asked_for_runs(target):
    assert target.one(call("backend", LEVELS[0])).read().decode() == target.backend
