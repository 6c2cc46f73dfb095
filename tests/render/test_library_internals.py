"""The few things that we use of libraries without their promise. pyproject.toml bounds each."""

import inspect

import jinja2
from jinja2.compiler import CodeGenerator

from generator.render.text.lines.bidi import levels_of


def test_python_bidi_still_reports_a_level_for_each_byte():
    assert levels_of("aש1\U0001e900", False) == [0, 1, 2, 1], "see levels_of in text/lines/bidi.py"


def test_jinja_still_has_the_hook_that_stops_constant_folding():
    hook = getattr(CodeGenerator, "_output_child_to_const", None)
    assert hook, "WatchingCompiler overrides a method that has gone"
    assert list(inspect.signature(hook).parameters) == ["self", "node", "frame", "finalize"]


def test_a_running_template_can_still_be_found_from_its_frame():
    def caller():
        frames = (one.frame for one in inspect.stack(0))
        return any("__jinja_template__" in frame.f_globals for frame in frames)

    found = jinja2.Template("{{ ask() }}").render(ask=caller)
    assert found == "True", "see Templates.current_line"


def test_jinja_still_joins_all_output_with_the_environments_concat():
    environment = jinja2.Environment()
    environment.concat = lambda parts: "".join(parts).upper()
    assert environment.from_string("{{ x }}b").render(x="a") == "AB", "see Sandbox._concat"


def test_a_macro_still_knows_its_file():
    loader = jinja2.FunctionLoader(lambda name: ("{% macro m() %}{% endmacro %}", name, None))
    macro = jinja2.Environment(loader=loader).get_template("a.md").module.m
    assert macro._func.__code__.co_filename == "a.md", "see _is_drawn in translating/sandbox.py"
