"""What users say of themselves. The page and REST both validate it by the model's fields."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.locales import locale_choices
from accounts.models import User
from accounts.zones import zone_names

EDITABLE = ("first_name", "last_name", "time_zone", "locale")


def change_details(user: User, **details: str) -> User:
    """Writes only those fields, so it cannot undo a change of role or password that happens meanwhile."""
    for name, value in details.items():
        setattr(user, name, value)
    user.save(update_fields=list(details))
    return user


def zone_field() -> forms.ChoiceField:
    names = [(name, name.replace("_", " ")) for name in sorted(zone_names())]
    return forms.ChoiceField(
        label=_("Time zone"),
        choices=[("", _("The site's ({zone})").format(zone=settings.TIME_ZONE)), *names],
        required=False,
        help_text=_("Times are shown and typed in this zone. Deadlines are the same moment in every zone."),
    )


def locale_field() -> forms.ChoiceField:
    choices = [("", _("The one that the browser asks for")), *locale_choices()]
    return forms.ChoiceField(
        label=_("Language"),
        choices=choices,
        required=False,
        help_text=_("Of pages, explanations and the model's answers."),
    )


class DetailsForm(forms.Form):
    def __init__(self, user: User, data: object = None) -> None:
        super().__init__(data, initial={name: getattr(user, name) for name in EDITABLE})  # type: ignore[arg-type]
        self.fields |= forms.fields_for_model(User, EDITABLE) | {"time_zone": zone_field(), "locale": locale_field()}
