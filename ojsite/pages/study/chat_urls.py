from django.urls import path

from ojsite.pages.study.chat import chat

urlpatterns = [
    path("study/chat/", chat, name="chat"),
    path("study/chat/<int:pk>/", chat, name="conversation"),
]
