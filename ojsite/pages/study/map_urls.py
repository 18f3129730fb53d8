from django.urls import path

from ojsite.pages.study import plans, topics

urlpatterns = [
    path("study/", topics.topic_map, name="study"),
    path("study/topics/<str:name>/", topics.topic, name="topic"),
    path("study/plans/", plans.plan_list, name="plans"),
    path("study/plans/<int:pk>/", plans.plan, name="plan"),
    path("study/plans/<int:pk>/delete/", plans.delete_plan, name="delete_plan"),
]
