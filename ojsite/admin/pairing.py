"""Pair uploaded input and answer files into tests, by their names."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ojsite.admin.uploads import Upload
from problems.models import Test
from problems.packages.pairing import half_of, pair_up

MAX_ERRORS = 10


def paired(uploads: Iterable[Upload]) -> list[Test]:
    """Unsaved tests, in natural order: 2 comes before 10."""
    files = [(upload.name, upload.content_hash) for upload in dict.fromkeys(uploads)]
    pairs, unpaired = pair_up(files)
    errors = [
        _("{name} does not end in .in, .ans or .out.").format(name=name) for name, _hash in files if not half_of(name)
    ] + unpaired
    if len(errors) > MAX_ERRORS:
        errors[MAX_ERRORS:] = [_("… and {count:,} more.").format(count=len(errors) - MAX_ERRORS)]
    if errors:
        raise ValidationError(list(errors))
    return [
        Test(name=pair.name, is_sample=pair.is_sample, input_hash=pair.input, answer_hash=pair.answer) for pair in pairs
    ]
