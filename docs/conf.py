from skgrey import __version__ as release

project = "skgrey"
version = release
copyright = "2027, the skgrey developers"
extensions = ["myst_parser", "numpydoc", "sphinx.ext.autodoc"]
exclude_patterns = ["_build", "results/*.md"]
html_theme = "furo"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 2
autodoc_typehints = "none"
numpydoc_show_class_members = False
autodoc_default_options = {
    "exclude-members": (
        "get_test_params, set_fit_request, set_predict_request, set_score_request"
    )
}
