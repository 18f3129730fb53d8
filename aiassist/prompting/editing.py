"""What a teacher can do with prompts. The admin and the API both call these."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from aiassist.llm.replies import storable_text
from aiassist.models import Prompt
from aiassist.prompting import facts_of
from aiassist.prompting.defaults import Variable, checked, default_of, names
from aiassist.prompting.layers import Layers, Override, layers_for
from aiassist.prompting.syntax import BrokenPrompt
from judge import intake
from judge.engine.languages import LANGUAGES
from problems.models import Problem

PURPOSES = {
    "system": gettext_lazy("The first message of every request"),
    "problem": gettext_lazy("The statement, limits and samples. Most others include it"),
    "hint": gettext_lazy("Asks for a hint"),
    "approach": gettext_lazy("Asks for the approach"),
    "explanation": gettext_lazy("Asks for the diagnosis of a judged program"),
    "evidence": gettext_lazy("What the experiments showed, within a diagnosis"),
    "outcome": gettext_lazy("A verdict and its failed test"),
    "program": gettext_lazy("Asks for the first attempt at a full solution"),
    "repair": gettext_lazy("A part of the further attempts at a full solution"),
    "draft": gettext_lazy("A part of drafting tests and programs for a teacher"),
    "chat": gettext_lazy("A part of a turn of the chat"),
    "appeal": gettext_lazy("A part of hearing an appeal, or of drafting the change that it leads to"),
}


@dataclass(frozen=True)
class PromptState:
    name: str  # with a dot where the file's has a slash, to fit into an address
    purpose: str
    default: str
    text: str  # what is in force
    origin: str  # of `text`: "own", "site", "file" or "default"
    fault: str  # why `text` is passed over, as after an upgrade that took a variable away
    variables: list[Variable]
    includes: list[str]


def prompts_of(user: User, site: bool = False) -> list[PromptState]:
    layers = _layers(user, site)
    return [_state(file, layers) for file in sorted(names(), key=lambda file: "/" in file)]


def prompt_of(user: User, name: str, site: bool = False) -> PromptState:
    return _state(layers=_layers(user, site), name=_file_of(name))


def save_prompt(user: User, name: str, text: str, site: bool = False) -> PromptState:
    layers = _with_draft(_layers(user, site), file := _file_of(name), text)
    with _refusing(file):
        layers.render(file, default_of(file).example())
    Prompt.objects.update_or_create(owner=None if site else user, name=file, defaults={"text": layers.text_of(file)})
    return prompt_of(user, name, site)


def reset_prompt(user: User, name: str, site: bool = False) -> PromptState:
    _check_access(user, site)
    Prompt.objects.filter(owner=None if site else user, name=_file_of(name)).delete()
    return prompt_of(user, name, site)


def preview_prompt(
    user: User, name: str, problem: Problem, language: str = "python", text: str | None = None, site: bool = False
) -> str:
    """No model is asked. What only a student's request can supply is shown by its name."""
    layers, file = _layers(user, site), _file_of(name)
    if not problem.is_managed_by(user):
        raise PermissionDenied(_("Choose one of your own problems."))
    intake.check_language(language, LANGUAGES)
    layers = layers if text is None else _with_draft(layers, file, text)
    with _refusing(file):
        return layers.render(file, default_of(file).example() | facts_of(problem, language))


def _check_access(user: User, site: bool) -> None:
    if not user.is_teacher:
        raise PermissionDenied(_("Prompts are for teachers."))
    if site and not user.is_superuser:
        raise PermissionDenied(_("The site's prompts are for a superuser."))


def _layers(user: User, site: bool) -> Layers:
    _check_access(user, site)
    return layers_for(None if site else user.pk)


def _file_of(name: str) -> str:
    if (file := name.replace(".", "/")) not in names():
        raise Http404(_("There is no such prompt."))
    return file


def _with_draft(layers: Layers, name: str, text: str) -> Layers:
    if storable_text(text) != text:
        raise ValidationError({"text": _("The template holds a character that cannot be stored.")})
    if not text.strip():
        raise ValidationError({"text": _("The template is empty. To go back to the default, reset it.")})
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Layers([Override(name, text, "own"), *layers.overrides])


@contextlib.contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPrompt as fault:
        elsewhere = _("In {name}.txt: {fault}").format(name=fault.name, fault=fault)
        raise ValidationError({"text": str(fault) if fault.name == name else elsewhere}) from None


def _state(name: str, layers: Layers) -> PromptState:
    default, top, text, fault = default_of(name), layers.top(name), layers.text_of(name), ""
    try:
        checked(name, text)
    except BrokenPrompt as error:
        fault = str(error)
    origin = top.origin if top else "default"
    purpose, includes = (
        str(PURPOSES.get(name.split("/")[0], "")),
        [f"{other}.txt" for other in sorted(default.includes)],
    )
    return PromptState(name.replace("/", "."), purpose, default.text, text, origin, fault, default.variables, includes)
