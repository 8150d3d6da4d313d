"""The pages for when something is wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "error.html", {"title": title, "advice": advice}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        request, 404, "Nothing fits here", "There is no page at this address. Your runs are safe."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The server could not show this page. Your moves are kept; try again in a moment."
    return error_page(request, 500, "Something went wrong", advice)
