import pytest

from firephase_client.locales import set_language


@pytest.fixture(autouse=True)
def clean_user(tmp_path, monkeypatch):
    """Each test is a new user, who reads English, on a true-colour terminal."""
    monkeypatch.setenv("FIREPHASE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLORTERM", "truecolor")
    for variable in ("NO_COLOR", "FIREPHASE_PASSWORD"):
        monkeypatch.delenv(variable, raising=False)
    set_language("en")
