from django.urls import path

from ojsite.pages.study import editorials

urlpatterns = [path("problems/<slug:slug>/editorial/", editorials.editorial, name="editorial")]
