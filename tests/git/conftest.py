import os

import pytest


@pytest.fixture(autouse=True)
def own_git(monkeypatch):
    """Git sees none of the settings of whoever runs the tests, nor a repository around them."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    settings = {
        "CONFIG_NOSYSTEM": "1",
        "CONFIG_COUNT": "1",
        "CONFIG_KEY_0": "init.defaultBranch",
        "CONFIG_VALUE_0": "main",
        "EDITOR": "true",
        **{f"{who}_NAME": "Ada" for who in ("AUTHOR", "COMMITTER")},
        **{f"{who}_EMAIL": "ada@example.org" for who in ("AUTHOR", "COMMITTER")},
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"GIT_{name}", value)
