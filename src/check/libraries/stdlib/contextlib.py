"""`contextlib`, for the checker to run."""

from collections.abc import Callable
from typing import Any

from _checker import may_catch, surely


class AbstractContextManager:
    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> Any:
        pass


class ContextDecorator:
    def _fresh(self) -> Any:
        return self

    def __call__(self, function: Callable[..., Any]) -> Any:
        def run(*args: Any, **kwargs: Any) -> Any:
            with self._fresh():
                return function(*args, **kwargs)

        return run


class _GeneratorContext(ContextDecorator):
    def __init__(self, start: Callable[[], Any]) -> None:
        self._start, self._generator = start, start()

    def _fresh(self) -> Any:
        return type(self)(self._start)

    def __enter__(self) -> Any:
        return next(self._generator)

    def __exit__(self, *exception: Any) -> None:
        next(self._generator, None)


class _CatchingContext(_GeneratorContext):
    """We can't throw into a generator, so its handlers are assumed to catch everything."""

    def __exit__(self, *exception: Any) -> Any:
        super().__exit__()
        return True


def contextmanager(function: Callable[..., Any]) -> Any:
    context = _CatchingContext if may_catch(function) else _GeneratorContext
    return lambda *args, **kwargs: context(lambda: function(*args, **kwargs))


class nullcontext(AbstractContextManager):
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result


redirect_stdout = redirect_stderr = nullcontext


class closing(nullcontext):
    def __exit__(self, *exception: Any) -> None:
        self.enter_result.close()


class suppress(AbstractContextManager):
    def __init__(self, *exceptions: type) -> None:
        self._exceptions = exceptions

    def __exit__(self, *exception: Any) -> bool:
        return exception[0] is not None and issubclass(exception[0], self._exceptions)


class ExitStack(AbstractContextManager):
    def __init__(self) -> None:
        self._exits: Any = []

    def enter_context(self, context: Any) -> Any:
        entered = context.__enter__()
        self.push(context)
        return entered

    def push(self, context: Any) -> Any:
        # Our model of a context leaves out an `__exit__` that does nothing.
        if surely(hasattr(context, "__exit__")):
            self._exits.append(context.__exit__)
        return context

    def callback(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        self._exits.append(lambda *exception: function(*args, **kwargs))
        return function

    def pop_all(self) -> Any:
        other = ExitStack()
        other._exits, self._exits = self._exits, []
        return other

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, *exception: Any) -> None:
        for leave in reversed(self.pop_all()._exits):
            leave(*exception)
