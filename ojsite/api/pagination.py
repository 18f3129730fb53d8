from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from ojsite.api.parsing import parameter


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200

    def get_page_size(self, request: Request) -> int | None:
        parameter(request, self.page_size_query_param, serializers.IntegerField(min_value=1))
        return super().get_page_size(request)
