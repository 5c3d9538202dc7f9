"""What several models' columns share."""

from typing import TYPE_CHECKING, TypeAlias, TypeVar

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator

if TYPE_CHECKING:
    from django.db.models import JSONField

_Value = TypeVar("_Value")
Json: TypeAlias = "JSONField[_Value, _Value]"


def between(least: int, most: int) -> list[BaseValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]
