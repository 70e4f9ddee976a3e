"""Print the public functions, classes and methods of whichever `helpers` is importable."""

import importlib
import inspect
import json
import pkgutil

import helpers


def parameters(function):
    return [
        (p.name, p.kind.name, None if p.default is p.empty else repr(p.default))
        for p in inspect.signature(function).parameters.values()
    ]


def interface():
    for found in pkgutil.iter_modules(helpers.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"helpers.{found.name}")
        for name in getattr(module, "__all__", []):
            thing = getattr(module, name)
            if not (inspect.isfunction(thing) or inspect.isclass(thing)):
                continue
            yield f"{found.name}.{name}", parameters(thing)
            if inspect.isclass(thing):
                for method, function in inspect.getmembers(thing, inspect.isfunction):
                    if not method.startswith("_"):
                        yield f"{found.name}.{name}.{method}", parameters(function)


if __name__ == "__main__":
    print(json.dumps(dict(interface())))
