"""`imports/`"""

from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import exceptions, mixins, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import User
from authoring.importing.actions import TEACHERS_ONLY, start_import
from authoring.models.imports import Import, ImportedPackage
from ojsite.api.jobs import WAIT, JobViewSet
from ojsite.api.results import JOB_FIELDS


class IsTeacher(permissions.BasePermission):
    message = TEACHERS_ONLY

    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.user, User) and request.user.is_teacher


class UploadParser(parsers.MultiPartParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return super().parse(stream, media_type, parser_context)
        except TooManyFilesSent:
            raise exceptions.ParseError(
                _("Send at most {most} files.").format(most=settings.DATA_UPLOAD_MAX_NUMBER_FILES)
            ) from None
        except (RequestDataTooBig, TooManyFieldsSent):
            raise exceptions.ParseError(_("Send each package as a file, with a file name.")) from None


@extend_schema_field(OpenApiTypes.BINARY)
class UploadField(serializers.FileField):
    pass


class ImportInput(serializers.Serializer):
    packages = serializers.ListField(child=UploadField(allow_empty_file=True), help_text="Up to 100 files, and 1 GiB.")
    publish = serializers.BooleanField(default=False, help_text="Show the problems to students at once.")
    overwrite = serializers.BooleanField(default=False, help_text="Discard edits made since the last import.")


class ImportedPackageSerializer(serializers.ModelSerializer):
    problem = serializers.CharField(source="slug", allow_null=True, help_text="Null if refused, or deleted since.")
    errors: Any = serializers.ListField(child=serializers.CharField())
    notes = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = ImportedPackage
        fields = ["file", "name", "result", "problem", "title", "published", "errors", "notes"]


class ImportSummarySerializer(serializers.ModelSerializer):
    files = serializers.ListField(child=serializers.CharField())
    created = serializers.IntegerField(help_text="The number of problems, so far.")
    updated = serializers.IntegerField()
    refused = serializers.IntegerField()

    class Meta:
        model = Import
        fields = [*JOB_FIELDS, "files", "publish", "overwrite", "package", "stage", "error"]
        fields += ["created", "updated", "refused"]


class ImportSerializer(ImportSummarySerializer):
    packages = ImportedPackageSerializer(source="outcomes", many=True)

    class Meta(ImportSummarySerializer.Meta):
        fields = [*ImportSummarySerializer.Meta.fields, "packages"]


class ImportViewSet(mixins.ListModelMixin, JobViewSet):
    """Import problems from files in any supported format. For teachers; each sees their own imports."""

    queryset = Import.objects.none()
    permission_classes = [IsTeacher]
    parser_classes = [UploadParser]

    def get_queryset(self) -> QuerySet[Import]:
        return Import.objects.visible_to(self.user).with_counts()

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return ImportSummarySerializer if self.action == "list" else ImportSerializer

    @extend_schema(request=ImportInput, parameters=[WAIT])
    def create(self, request: Request) -> HttpResponseBase:
        job = start_import(self.user, **self.read_input(ImportInput))
        return self.reply(self.get_queryset().get(pk=job.pk), 201)
