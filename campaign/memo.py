"""Not working a thing out before it is wanted, and not working it out twice."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import get_ident
from typing import Any, Generic, ParamSpec, TypeVar, cast
from weakref import ref

T = TypeVar("T")
P = ParamSpec("P")


class Deferred(Generic[T]):
    """A dataclass field that may be given a function instead, to be called when first read."""

    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: T | Callable[[], T]) -> None:
        vars(instance)[self._name] = value

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self._default
        value = vars(instance)[self._name]
        if callable(value):
            value = vars(instance)[self._name] = value()
        return cast(T, value)


def remembered(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep the latest results of a pure function, whose arguments and results never change.

    Arguments go by position. Each thread gets results of its own, as threads cannot safely
    share a geometry.
    """

    def decorate(work: Callable[..., T]) -> Callable[..., T]:
        kept = lru_cache(most)(lambda thread, *args: work(*args))
        return wraps(work)(lambda *args: kept(get_ident(), *args))

    return decorate


def remembered_of(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `remembered`, for a function whose first argument is too large to be kept alive."""

    def decorate(work: Callable[..., T]) -> Callable[..., T]:
        kept = lru_cache(most)(lambda thread, subject, *args: work(subject(), *args))

        @wraps(work)
        def recall(subject: object, *args: Any) -> T:
            return kept(get_ident(), ref(subject), *args)

        return recall

    return decorate
