from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from ojsite.api import (
    catalogue,
    drafts,
    errors,
    explanations,
    exports,
    imports,
    me,
    operations,
    profile,
    prompts,
    referrals,
    runs,
    solves,
    strength,
    submissions,
    traces,
    usage,
    users,
    verifications,
)
from ojsite.api.courses.urls import router as courses_router
from ojsite.api.study import plans, topics
from ojsite.api.study.chat import ConversationViewSet, TurnViewSet
from ojsite.api.study.editorials import EditorialViewSet
from ojsite.api.study.library import DocumentViewSet, KnowledgeViewSet

router = SimpleRouter()
router.register("languages", catalogue.LanguageViewSet, "language")
router.register("problems", catalogue.ProblemViewSet, "problem")
router.register("problems", exports.ExportViewSet, "export")
router.register("problems", EditorialViewSet, "editorial")
router.register("topics", topics.TopicViewSet, "topic")
router.register("plans", plans.PlanViewSet, "plan")
router.register("submissions", submissions.SubmissionViewSet, "submission")
router.register("runs", runs.RunViewSet, "run")
router.register("trials", runs.TrialViewSet, "trial")
router.register("scans", runs.ScanViewSet, "scan")
router.register("imports", imports.ImportViewSet, "import")
router.register("verifications", verifications.VerificationViewSet, "verification")
router.register("strengths", strength.StrengthViewSet, "strength")
router.register("drafts", drafts.DraftViewSet, "draft")
router.register("explanations", explanations.ExplanationViewSet, "explanation")
router.register("referrals", referrals.ReferralViewSet, "referral")
router.register("solves", solves.SolveViewSet, "solve")
router.register("conversations", ConversationViewSet, "conversation")
router.register("turns", TurnViewSet, "turn")
router.register("traces", traces.TraceViewSet, "trace")
router.register("prompts", prompts.PromptViewSet, "prompt")
router.register("documents", DocumentViewSet, "document")
router.register("knowledge", KnowledgeViewSet, "knowledge")
router.register("usage", usage.UsageViewSet, "usage")

app_name = "api"
urlpatterns = [
    *router.urls,
    path("me/", me.MeView.as_view(), name="me"),
    path("me/export/", me.ExportView.as_view(), name="me-export"),
    path("me/delete/", me.DeletionView.as_view(), name="me-delete"),
    path("me/disconnect/", me.DisconnectionView.as_view(), name="me-disconnect"),
    path("operations/", operations.OperationsView.as_view(), name="operations"),
    path("profile/", profile.ProfileView.as_view(), name="profile"),
    re_path(r"^users/(?P<username>[^\x00]+)/\Z", users.UserView.as_view(), name="user"),
    *courses_router.urls,
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    re_path("", errors.no_route),
]
