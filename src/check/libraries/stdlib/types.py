"""`types`, for the checker to run."""


class SimpleNamespace:
    def __init__(self, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)


class function: ...


FunctionType = LambdaType = function
