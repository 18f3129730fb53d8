"""`documents/` and `knowledge/search/`."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, parsers, permissions, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from aiassist.library import browsing, editing
from aiassist.models import Document
from ojsite.api.signed_in import SignedInViewSet
from ojsite.api.study import library_shapes as shapes
from ojsite.search_rate import count_search
from problems.topics import find_topic


class DocumentFilter(filters.FilterSet):
    course = filters.NumberFilter(min_value=1, max_value=10**18)
    topic = filters.CharFilter(method="on_topic", help_text="A name or an alias. Those below it count too.")

    class Meta:
        model = Document
        fields = ["collection", "category", "language", "published"]

    def on_topic(self, documents: QuerySet[Document], name: str, value: str) -> QuerySet[Document]:
        return browsing.on_topic(documents, topic.name) if (topic := find_topic(value)) else documents.none()


class DocumentViewSet(mixins.ListModelMixin, SignedInViewSet):
    """The knowledge base. Anyone may read what is published for the whole site; teachers may write."""

    queryset = Document.objects.none()
    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    filterset_class = DocumentFilter

    def get_queryset(self) -> QuerySet[Document]:
        documents = browsing.documents_for(self.request.user)
        return documents.defer("body") if self.action == "list" else documents

    def get_serializer_class(self) -> Any:
        return shapes.ListedDocumentSerializer if self.action == "list" else shapes.DocumentSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """This counts as reading it, for your plans."""
        browsing.note_reading(request.user, document := self.get_object())
        return Response(self.get_serializer(document).data)

    @extend_schema(responses={201: shapes.DocumentSerializer})
    def create(self, request: Request) -> Response:
        return Response(self._save(Document()), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        return Response(self._save(self.get_object()))

    def destroy(self, request: Request, pk: str) -> Response:
        editing.delete_document(self.user, self.get_object())
        return Response(status=204)

    @extend_schema(request=shapes.DocumentUploadInput, responses={201: shapes.ListedDocumentSerializer(many=True)})
    @action(
        detail=False,
        methods=["post"],
        parser_classes=[parsers.MultiPartParser],
        pagination_class=None,
        filter_backends=[],
    )
    def upload(self, request: Request) -> Response:
        """One document for each Markdown file. If one is refused, none is saved."""
        editing.check_may_write(self.user)
        saved = editing.upload_documents(self.user, **self.read_input(shapes.DocumentUploadInput))
        return Response(shapes.ListedDocumentSerializer(saved, many=True).data, 201)

    def _save(self, document: Document) -> Any:
        editing.check_may_write(self.user, document)
        given = self.get_serializer(data=self.request.data, partial=bool(document.pk))
        given.is_valid(raise_exception=True)
        return self.get_serializer(editing.save_document(self.user, document, **given.validated_data)).data


class KnowledgeViewSet(viewsets.ViewSet):
    permission_classes = [permissions.AllowAny]

    @extend_schema(parameters=[shapes.KnowledgeQuery], responses=shapes.KnowledgeFoundSerializer)
    @action(detail=False)
    def search(self, request: Request) -> Response:
        """The best passage of each document or editorial that matches, best first."""
        asked = shapes.KnowledgeQuery(data=request.query_params, context={"request": request})
        asked.is_valid(raise_exception=True)
        count_search(request)
        options = dict(asked.validated_data)
        return Response(
            shapes.KnowledgeFoundSerializer(browsing.look_up(request.user, options.pop("q"), **options)).data
        )
