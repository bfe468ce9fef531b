"""Names for annotations. `_types.pyi` says what each means to a type checker.

The modules that `import pydilithium` loads take these from here, since `typing` alone takes as long
to import as the whole package.
"""

AbstractContextManager = Any = Buffer = CData = KeyData = NoReturn = Source = Thread = object
