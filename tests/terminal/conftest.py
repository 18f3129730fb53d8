import pytest


@pytest.fixture(autouse=True)
def own_config(tmp_path, monkeypatch):
    """None of the developer's logins."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in ("ASSAY_URL", "ASSAY_TOKEN", "ASSAY_ALLOW_HTTP", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
