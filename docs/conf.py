"""Sphinx's settings. `make docs` builds the site from the repository's root, so that the links
between the README, the pages and the notebooks are the same in the site as in the repository."""

import pydilithium

project = "pydilithium"
release = pydilithium.__version__

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
    "sphinx_external_toc",
]
include_patterns = ["*.md", "docs/**", "notebooks/*.ipynb"]
exclude_patterns = [".*", "build"]
external_toc_path = "docs/contents.yml"
use_multitoc_numbering = False

myst_heading_anchors = 3
nb_execution_mode = "off"  # The tests run the notebooks, and the site shows their stored outputs.

default_role = "literal"
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
napoleon_use_ivar = True
napoleon_use_rtype = False
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
