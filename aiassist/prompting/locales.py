"""Have a model write in the language of whoever asked."""

from accounts.locales import active_locale
from aiassist.llm.client import Messages

# Said in both languages, as a small model follows the language that it read last. English needs no saying.
RULES = {
    "zh-hans": "Write every sentence for the reader in Simplified Chinese, whatever language is used or asked for "
    "above. Leave code, identifiers, JSON keys and values from a given list as they are.\n请用简体中文回答。",
}


def in_askers_language(messages: Messages) -> Messages:
    """For every request that yields prose for a person. It is in no template, so that no override can lose it."""
    if not (rule := RULES.get(active_locale())):
        return messages
    *earlier, last = messages
    return [*earlier, {**last, "content": f"{last['content']}\n\n{rule}"}]
