"""Mark an English text for translation without Django. `judge.wording` translates it where it is shown."""


def gettext_noop(text: str) -> str:
    return text
