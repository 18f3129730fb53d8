"""The model servers that the operator has named. No other is ever called."""

from dataclasses import dataclass, field

from django.conf import settings
from django.utils.translation import gettext_lazy

NO_MODEL = gettext_lazy(
    "This site has no model. Its operator can add one by setting OJ_LLM_BASE_URL and OJ_LLM_MODEL, "
    "and OJ_LLM_API_KEY if the server needs a key."
)


@dataclass(frozen=True)
class Provider:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)

    def without_key(self, text: str) -> str:
        return text.replace(self.api_key, "[key]") if self.api_key else text

    def words_behind(self, failure: Exception) -> str:
        """What the server itself said. For the operator's eyes."""
        return self.without_key(str(failure.__cause__ or ""))[:500]


def providers() -> list[Provider]:
    """In the order in which they are tried. Empty on a site with no model."""
    return [Provider(**server) for server in settings.OJ_LLM_SERVERS]
