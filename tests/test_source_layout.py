"""Things are where their names say."""

import ast

from helpers import ROOT

from starbattle.cli import app

PACKAGE = ROOT / "starbattle"


def only_names(statement):
    """Whether a statement is an import, a docstring or an assignment."""
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign)


def test_an_init_file_holds_names_and_no_code():
    code = [
        (path.relative_to(PACKAGE).as_posix(), getattr(statement, "name", statement.lineno))
        for path in PACKAGE.rglob("__init__.py")
        for statement in ast.parse(path.read_bytes()).body
        if not only_names(statement)
    ]
    # Python looks for the hook that loads the public names lazily only in the package itself.
    assert code == [("__init__.py", "__getattr__")]


def test_each_command_is_in_a_file_of_its_name():
    commands = {
        each.callback.__name__: each.callback.__module__ for each in app.registered_commands
    }
    files = [path.stem for path in (PACKAGE / "cli/commands").glob("[a-z]*.py")]
    assert commands == {name: f"starbattle.cli.commands.{name}" for name in files}


def test_every_file_of_sentences_is_imported():
    from starbattle.explanation import sentences

    files = (PACKAGE / "explanation/sentences").glob("[a-z]*.py")
    assert sorted(sentences.__all__) == sorted(path.stem for path in files)
