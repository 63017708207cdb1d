"""Optional libraries, and what to say when one is missing."""

from importlib import import_module

from solworld.dsl.hints import fail
from solworld.support.text import joined

# Each extra of pyproject.toml: what needs it, and its packages.
EXTRAS = {
    "plot": ("plots need", ("matplotlib",)),
    "tune": ("tuning needs", ("cmaes",)),
    "learn": ("learning needs", ("numpy", "scikit-learn", "scipy", "threadpoolctl")),
    "cluster": ("a cluster needs", ("dask", "distributed")),
    "studio": ("the studio needs", ("starlette", "uvicorn")),
    "lsp": ("the language server needs", ("pygls",)),
    "figures": ("PNG and PDF need", ("typst",)),
    "rl": ("environments need", ("gymnasium", "numpy", "pettingzoo")),
    "openspiel": ("OpenSpiel games need", ("open-spiel",)),
}


def require(extra: str, *modules: str) -> None:
    """Imports the modules (by default, those named as the extra's packages), or says what to do."""
    need, packages = EXTRAS[extra]
    for module in modules or packages:
        try:
            import_module(module)
        except ImportError as error:
            is_absent = isinstance(error, ModuleNotFoundError)
            cause = "is not installed" if is_absent else f"fails to load ({error})"
            names = joined([f"`{package}`" for package in packages])
            fail(
                f"{need} the package{'s' * (len(packages) > 1)} {names}, "
                f"and `{error.name or module}` {cause}",
                None,
                f"run `pip install {' '.join(packages)}`, "
                f'or in a clone of solworld `pip install ".[{extra}]"`',
            )
