"""Takes the place of NumPy's LAPACK, which NumPy imports and the game never calls. It is a third of a megabyte."""


def __getattr__(name: str) -> object:
    raise AttributeError(f"LAPACK ({name}) is left out of the pocket app; see build/wheels in the Makefile")
