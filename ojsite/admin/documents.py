"""Write, upload and withdraw the documents of the knowledge base."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from aiassist.library import editing
from aiassist.models import Document
from ojsite.admin.base import RoleAdmin, admin_page, teacher_of
from ojsite.admin.document_forms import DocumentForm, DocumentUploadForm
from ojsite.pages.refusals import acted

LIST = "admin:aiassist_document_changelist"


@admin.register(Document)
class DocumentAdmin(RoleAdmin):
    list_display = ["title", "collection", "filed_under", "language", "readers", "published", "updated_at"]
    list_filter = ["collection", "language", "published"]
    lookups = ("collection__exact", "language__exact", "published__exact")
    list_select_related = ["course"]
    search_fields = ["title", "category"]
    ordering = ["-updated_at"]
    actions = ["publish", "unpublish"]
    change_list_template = "admin/authoring/documents.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        user = teacher_of(request)
        return (Document.objects.visible_to(user) & Document.objects.managed_by(user)).defer("body")

    def get_urls(self) -> list[URLPattern]:
        return [path("upload/", self.admin_site.admin_view(self.upload), name="upload_documents"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Library")})

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if (document := Document() if object_id is None else self.get_object(request, object_id)) is None:
            raise Http404
        user, title = teacher_of(request), document.title or _("New document")
        form = DocumentForm(user, request.POST if request.method == "POST" else None, document)
        if acted(form, editing.save_document, user, document):
            (self.log_change if object_id else self.log_addition)(request, document, "Saved.")
            messages.success(request, _("“{title}” was saved.").format(title=document))
            return redirect("admin:aiassist_document_change", document.pk)
        return admin_page(request, "document", title=title, document=document, form=form)

    def upload(self, request: HttpRequest) -> HttpResponse:
        user = teacher_of(request)
        form = DocumentUploadForm(user, *((request.POST, request.FILES) if request.method == "POST" else ()))
        if saved := acted(form, editing.upload_documents, user):
            messages.success(request, _("Documents added: {count}.").format(count=len(saved)))
            return redirect(LIST)
        return admin_page(request, "document_upload", title=_("Upload Markdown files"), form=form)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list who has read them."""
        return [str(document) for document in objs], {self.opts.verbose_name_plural: len(objs)}, set(), []

    @admin.display(description=gettext_lazy("category"), ordering="category")
    def filed_under(self, document: Document) -> str:
        return document.category_title

    @admin.display(description=gettext_lazy("who can read it"), ordering="course")
    def readers(self, document: Document) -> str:
        return str(document.course or _("The whole site"))

    @admin.action(description=gettext_lazy("Publish the selected documents"))
    def publish(self, request: HttpRequest, documents: QuerySet[Document]) -> None:
        messages.success(request, _("Documents published: {count}.").format(count=documents.update(published=True)))

    @admin.action(description=gettext_lazy("Unpublish the selected documents"))
    def unpublish(self, request: HttpRequest, documents: QuerySet[Document]) -> None:
        messages.success(request, _("Documents unpublished: {count}.").format(count=documents.update(published=False)))
