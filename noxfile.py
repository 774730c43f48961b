"""The project's commands. `nox -l` lists them; arguments after `--` go to the underlying tool."""

import runpy
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["tests", "lint", "docs"]
nox.options.reuse_venv = "yes"
nox.options.default_venv_backend = "uv|virtualenv"

PROJECT = nox.project.load_toml("pyproject.toml")
BIOME = "@biomejs/biome@2.6.11"
RECORDERS = {
    "heads": "pretrained._record",
    "smollm2": "pretrained._record_smollm2",
    "small-gpt": "experiments._record_gpt",
    "in-context": "experiments._record_in_context",
}


def install(session: nox.Session, extras: str, *groups: str) -> None:
    tools = nox.project.dependency_groups(PROJECT, *groups)
    session.install(
        "--constraint", "constraints.txt", "--editable", f".[{extras}]" if extras else ".", *tools
    )


def pytest(session: nox.Session, *folders: str, sharing: str = "worksteal") -> None:
    """Share a whole run among the cores. A run with arguments stays in one process, so that --pdb works."""
    if session.posargs:
        session.run("pytest", *session.posargs)
    else:
        workers = ["--numprocesses=auto", "--maxprocesses=4", f"--dist={sharing}"]
        session.run("pytest", *workers, *folders, env={"OMP_NUM_THREADS": "1"})


def pytest_if_changed(session: nox.Session, extras: str, group: str, *targets: str) -> None:
    """Run each target unless all that it read at its last pass is unchanged. Arguments force a plain run."""
    changes = runpy.run_path("tests/last_pass.py")["changes"]
    due = {target: reasons for target in targets if (reasons := changes(target))}
    if not due and not session.posargs:
        session.skip("nothing that these tests read has changed since they passed")
    install(session, extras, group)
    if session.posargs:
        pytest(session)
        return
    for target, reasons in due.items():
        session.log(f"{target} runs because {reasons[0]}")
        session.run("python", "tests/last_pass.py", target, env={"OMP_NUM_THREADS": "1"})


@nox.session
def docs(session: nox.Session) -> None:
    """Build the book in both languages."""
    install(session, "docs")
    session.run("attnbook", "build", *session.posargs)


@nox.session
def serve(session: nox.Session) -> None:
    """Serve the built book on this machine, so that its code can run."""
    install(session, "")
    session.run("attnbook", "serve", *session.posargs)


@nox.session
def live(session: nox.Session) -> None:
    """Show a page, or a whole language, as you write it: nox -s live -- softmax --lang ja --port 8123."""
    install(session, "docs", "live")
    preview = "attnbook.publishing._output._preview"
    # After Ctrl+C, nox would kill it before it has stopped its build.
    session.run("python", "-m", preview, *session.posargs, interrupt_timeout=None)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the unit, property and doc tests."""
    install(session, "docs,models", "tests")
    pytest(session, sharing="loadfile")  # a file's tests share the sites that it builds


@nox.session(python="3.11")  # the lowest versions have no wheels for the newest Python
def lowest(session: nox.Session) -> None:
    """Test the library, and build the book, with each dependency at its lower bound."""
    project = PROJECT["project"]
    extras = project["optional-dependencies"]
    declared = [*project["dependencies"], *extras["docs"], *extras["models"]]
    bounds = [requirement.replace(">=", "==") for requirement in declared]
    session.install("--editable", ".", *bounds, *nox.project.dependency_groups(PROJECT, "tests"))
    # Matplotlib 3.10 calls pyparsing by its old names. Python hides that warning from a reader.
    old_names = "-Wignore::pyparsing.warnings.PyparsingDeprecationWarning"
    library = ["--ignore=tests/publishing", "--ignore=tests/in_page"]  # a page has its own, pinned NumPy
    session.run("pytest", "--quiet", *library, old_names, env={"OMP_NUM_THREADS": "1"})
    session.run("attnbook", "build", "--out=docs/_build/lowest", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the direction of imports. The JavaScript check needs Node.js."""
    install(session, "docs,models", "lint")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports", "--no-cache")
    session.run("npx", "--yes", BIOME, "ci", "--error-on-warnings", external=True)


@nox.session
def browser(session: nox.Session) -> None:
    """Test the built site with the Chromium on PATH."""
    install(session, "docs,models", "browser")
    pytest(session, "tests/browser")


@nox.session
def engines(session: nox.Session) -> None:
    """Try the built site in Firefox and in WebKitGTK."""
    install(session, "docs", "browser")
    session.run("pytest", "tests/browser/engines", *session.posargs)


@nox.session
def oldest(session: nox.Session) -> None:
    """Hold the CSS, JavaScript and HTML to the oldest browsers that we support. Needs Node.js."""
    install(session, "docs", "browser")
    folder = "tests/browser/oldest"
    session.run("npm", "install", "--prefix", folder, "--no-package-lock", "--no-audit", external=True)
    session.run("pytest", folder, *session.posargs)


@nox.session
def chapter(session: nox.Session) -> None:
    """Draft the chapter that is named, and test its cells, exercises, widgets and page. Needs Chromium."""
    install(session, "docs,models", "browser")
    session.run("python", "tests/chapter.py", *session.posargs)


@nox.session
def notebooks(session: nox.Session) -> None:
    """Test the built site's downloadable notebooks, also in JupyterLab. Needs Chromium."""
    install(session, "docs", "notebooks")
    pytest(session, "tests/notebooks")


# uv does not read pip's settings, which may point to a CPU build of PyTorch.
@nox.session(venv_backend="virtualenv")
def peers(session: nox.Session) -> None:
    """Compare with PyTorch, statsmodels, scikit-learn, entmax and transformers. Downloads four models."""
    session.env["PIP_COMPILE"] = "0"  # compiling takes minutes, and most of it is never imported
    pytest_if_changed(session, "models", "peers", "tests/peers")


@nox.session
def slow(session: nox.Session) -> None:
    """Train the translator on many seeds, and check the recordings against fresh runs."""
    files = sorted(file.as_posix() for file in Path("tests/slow").glob("test_*.py"))
    pytest_if_changed(session, "models", "tests", *files)


@nox.session
def builds(session: nox.Session) -> None:
    """Kill, damage and race the builds of tiny books, and check which of their pages run again."""
    pytest_if_changed(session, "docs", "tests", "tests/publishing/builds")


@nox.session(venv_backend="virtualenv")
def bench(session: nox.Session) -> None:
    """Measure the figures of docs/manual/performance.md. Arguments name some of the benchmarks."""
    install(session, "docs,models", "peers", "browser")
    for name in session.posargs or ["library", "generate", "build", "pages", "widgets", "live", "search"]:
        session.run("python", f"tests/benchmarks/bench_{name}.py")


@nox.session
def pdf(session: nox.Session) -> None:
    """Build the book, and print it into the site. Arguments go to `attnbook pdf`. Needs Chromium."""
    install(session, "docs,pdf")
    session.run("attnbook", "build")
    session.run("attnbook", "pdf", *session.posargs)


@nox.session
def picture(session: nox.Session) -> None:
    """Take the README's picture from the built site. Needs Chromium."""
    install(session, "docs", "browser")
    session.run("python", "tests/browser/site/take_picture.py", *session.posargs)


@nox.session
def promise(session: nox.Session) -> None:
    """Build the book, and add its new addresses and public names to the lists that tests hold."""
    install(session, "docs")
    session.run("attnbook", "build")
    session.run("python", "tests/browser/site/publish_addresses.py")
    session.run("python", "tests/test_public_api.py")


@nox.session
def record(session: nox.Session) -> None:
    """Make the recordings again. Arguments name some of the recorders."""
    install(session, "models")
    for name in session.posargs or RECORDERS:
        session.run("python", "-m", f"attnbook.{RECORDERS[name]}", env={"OMP_NUM_THREADS": "1"})
