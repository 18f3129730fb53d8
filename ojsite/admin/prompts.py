"""The pages on which a teacher reads, previews, saves and resets prompts."""

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from aiassist.models import Prompt
from aiassist.prompting import editing
from judge.engine.languages import LANGUAGES
from ojsite.admin.base import RoleAdmin, admin_page, teacher_of
from problems.models import Problem

ORIGINS = {
    "own": gettext_lazy("Yours"),
    "site": gettext_lazy("The site's"),
    "file": gettext_lazy("The operator's file"),
    "default": gettext_lazy("Default"),
}


@admin.register(Prompt)
class PromptAdmin(RoleAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("", view(list_prompts), name="aiassist_prompt_changelist"),
            path("<name>/", view(edit_prompt), name="edit_prompt"),
        ]


def list_prompts(request: HttpRequest) -> HttpResponse:
    site = "site" in request.GET
    prompts = [(prompt, ORIGINS[prompt.origin]) for prompt in editing.prompts_of(teacher_of(request), site)]
    return admin_page(request, "prompts", title=_("Prompts"), prompts=prompts, for_site=site)


def edit_prompt(request: HttpRequest, name: str) -> HttpResponse:
    teacher, site, form = teacher_of(request), "site" in request.GET, request.POST
    prompt, errors, preview = editing.prompt_of(teacher, name, site), [], None
    text, language = form.get("text", prompt.text), form.get("language", "python")
    problems = Problem.objects.managed_by(teacher)
    choices = dict(problems.order_by("-updated_at").values_list("slug", "title"))
    try:
        if "save" in form:
            editing.save_prompt(teacher, name, text, site)
            messages.success(request, _("Saved. It holds from the next request to a model."))
        elif "reset" in form:
            editing.reset_prompt(teacher, name, site)
            messages.success(request, _("Reset."))
        elif "preview" in form:
            if form.get("problem") not in choices:
                raise ValidationError(_("Choose one of your own problems."))
            preview = editing.preview_prompt(teacher, name, problems.get(slug=form["problem"]), language, text, site)
        if "save" in form or "reset" in form:
            return redirect(request.get_full_path())
    except ValidationError as error:
        errors = error.messages
    return admin_page(
        request,
        "prompt",
        title=(_("The site’s prompt: {name}") if site else _("Prompt: {name}")).format(name=name),
        prompt=prompt,
        origin=ORIGINS[prompt.origin],
        can_reset=prompt.origin == ("site" if site else "own"),
        text=text.encode(errors="replace").decode(),
        errors=errors,
        preview=preview,
        for_site=site,
        problems=choices,
        languages=LANGUAGES.values(),
        chosen={"problem": form.get("problem"), "language": language},
    )
