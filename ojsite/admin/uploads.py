"""Files go into the store as soon as they are chosen, and a form carries only signed receipts for them.

So a form error loses no file, and saving holds no lock on the database while large files are copied.
"""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from problems import store
from problems.testdata import store_test_text

MAX_NAME_CHARS = 200
MAX_ATTACHMENT_MB = 16
SIGNER = signing.Signer(salt="upload")


@dataclass(frozen=True)
class Upload:
    kind: str  # "text" for test data, which was normalised; "attachment" and "file" (a program's) are kept as they came
    name: str
    content_hash: str

    @property
    def receipt(self) -> str:
        return SIGNER.sign_object([self.kind, self.name, self.content_hash])

    @property
    def size_bytes(self) -> int:
        return store.size_of(self.content_hash)

    @classmethod
    def of_receipt(cls, receipt: str) -> "Upload | None":
        try:
            return cls(*SIGNER.unsign_object(receipt))
        except signing.BadSignature:
            return None


@require_POST
def receive(request: HttpRequest, kind: str) -> HttpResponse:
    uploads, errors = [], []
    for file in request.FILES.getlist("files"):
        try:
            uploads.append(_stored(file, kind))
        except ValidationError as error:
            errors += error.messages
    html = render_to_string("admin/authoring/uploaded.html", {"uploads": uploads, "name": request.POST.get("name")})
    return JsonResponse({"html": html, "errors": errors})


def _stored(file: UploadedFile, kind: str) -> Upload:
    name = file.name or ""
    if len(name) > MAX_NAME_CHARS:
        raise ValidationError(
            _("The name {name}… is longer than {max_name_chars} characters.").format(
                name=name[:40], max_name_chars=MAX_NAME_CHARS
            )
        )
    if kind != "text" and (file.size or 0) > MAX_ATTACHMENT_MB << 20:
        raise ValidationError(
            _("{name} is larger than {max_attachment_mb} MiB.").format(name=name, max_attachment_mb=MAX_ATTACHMENT_MB)
        )
    return Upload(kind, name, store_test_text(file) if kind == "text" else store.put(file.chunks()))


class UploadsInput(forms.Widget):
    def __init__(self, kind: str, multiple: bool) -> None:
        super().__init__()
        self.kind, self.multiple = kind, multiple

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return data.getlist(name)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        uploads = list(filter(None, map(Upload.of_receipt, value or ())))
        context = {"name": name, "id": attrs["id"], "widget": self, "uploads": uploads}
        return render_to_string("admin/authoring/uploads.html", context)


class UploadsField(forms.Field):
    """Cleans to a list of uploads."""

    def __init__(self, kind: str, *, multiple: bool = False, **options: Any) -> None:
        super().__init__(required=False, widget=UploadsInput(kind, multiple), **options)
        self.kind = kind

    def to_python(self, value: Any) -> list[Upload]:
        uploads = [upload for upload in map(Upload.of_receipt, value) if upload and upload.kind == self.kind]
        if len(uploads) < len(value):
            raise ValidationError(_("A file did not arrive. Choose it again."))
        return uploads
