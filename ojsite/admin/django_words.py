"""Django's messages whose Chinese is missing or stiff. Listed here, they enter our catalogue, which goes first."""

from django.utils.translation import gettext_noop

gettext_noop("After you’ve created a user, you’ll be able to edit more user options.")
gettext_noop(" By %(filter_title)s ")
gettext_noop("now")
