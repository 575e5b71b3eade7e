"""The `logitlab` command. Each subcommand imports what it needs, so that help comes at once."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .errors import Refusal
from .execution.launchers import ONE_THREAD, start_launcher, why_not_confinable

if TYPE_CHECKING:
    from .course import Course
    from .execution.launchers import Launcher

PATH = click.Path(path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)
LANGUAGE = click.option("--lang", default="en", show_default=True, help="The language: en or pl.")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="logitlab")
def commands() -> None:
    """A course on qualitative variables and logit models, with autograding.

    Exit codes: 0 done; 1 refused or interrupted, with the cause; 2 wrong usage; 3 graded, but
    someone needs a look (only with `grade --strict`).

    \b
    Example:
      logitlab demo
    """


def main() -> None:
    os.environ.update(ONE_THREAD)
    # jsonschema would spend a second building this optional parser, which notebooks never need.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Otherwise a quarter of a short run goes on searching the imported libraries for garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    commands()


def _course() -> "Course":
    from .course import Course

    return Course.open(Path.cwd())


@commands.command()
@click.argument("directory", type=PATH)
@LANGUAGE
def init(directory: Path, lang: str) -> None:
    """Make a course folder of your own. It never overwrites a file.

    \b
    Example:
      logitlab init ekonometria --lang pl
    """
    from .edition import init_course

    init_course(directory, lang)
    click.echo(f"Made {directory}. Next, in that folder: logitlab release, then logitlab handout.")


@commands.command()
@click.argument("assignment", required=False)
def release(assignment: str | None) -> None:
    """Prove the tests, and write the students' notebooks to release/.

    The model answers must earn every automatic point, and a blank notebook none.

    \b
    Example:
      logitlab release ps3_newton
    """
    # Only the teacher's own code runs here, so a system that cannot confine it may go on.
    with start_launcher(unconfined=bool(why_not_confinable())) as launcher:
        from .release import release as release_one

        course = _course()
        for name in [assignment] if assignment else course.assignments():
            master = release_one(course, name, launcher)
            click.echo(
                f"Released {name}: the model answers earn all {master.auto_max:g} automatic "
                "points, and a blank earns none."
            )


@commands.command()
@click.argument("assignments", nargs=-1)
@click.option(
    "--out", type=PATH, default="handout.zip", show_default=True, help="The zip to write."
)
def handout(assignments: tuple[str, ...], out: Path) -> None:
    """Pack what students get: lectures, assignments (all, if none is named) and the library.

    \b
    Example:
      logitlab handout ps1_lpm ps2_likelihood
    """
    from .handout import build_handout

    course = _course()
    click.echo(f"Wrote {build_handout(course, list(assignments) or course.assignments(), out)}")


@commands.command()
@click.argument("assignment")
@click.argument("submissions", type=EXISTING)
@click.option(
    "--worksheet", type=EXISTING, help="Moodle's worksheet or Canvas's gradebook to fill."
)
@click.option("--out", type=PATH, help="Where the results go.  [default: results/ASSIGNMENT]")
@click.option("--jobs", type=click.IntRange(1), help="Notebooks at a time.  [default: the cores]")
@click.option("--strict", is_flag=True, help="Exit with 3 if anyone is needs_review or not_graded.")
@click.option("--unconfined", is_flag=True, help="Let students' code do whatever you can.")
def grade(
    assignment: str, submissions: Path, strict: bool, unconfined: bool, **options: Any
) -> None:
    """Grade a zip or a folder: grades, feedback and a class report.

    Run it again after marking, a resubmission or a change to a test. It regrades only what changed.

    \b
    Example:
      logitlab grade ps3_newton moodle.zip --worksheet grades.csv
    """
    with start_launcher(unconfined) as launcher:  # It warms up while we import and read.
        in_doubt = _grade(_course(), assignment, submissions, launcher, **options)
    if strict and in_doubt:
        sys.exit(3)


def _grade(
    course: "Course", assignment: str, submissions: Path, launcher: "Launcher", **options: Any
) -> bool:
    """Returns whether anyone needs a look."""
    from .batch import grade_class
    from .terminal import print_summary, progress

    batch = grade_class(course, assignment, submissions, launcher, progress=progress, **options)
    print_summary(batch, course.feedback("STUDENT", assignment) / f"{assignment}.html")
    return any(result.status in ("needs_review", "not_graded") for result in batch.results)


@commands.command()
@click.option("--out", type=PATH, default="site", show_default=True, help="The folder to write.")
def site(out: Path) -> None:
    """Build the lectures as HTML pages and slides that work offline.

    \b
    Example:
      logitlab site --out public
    """
    from .site import build_site

    click.echo(f"Open {build_site(_course(), out)}")


@commands.command()
@click.option("--students", type=click.IntRange(1, 10_000), default=30, show_default=True)
@click.option("--assignment", default="ps3_newton", show_default=True)
@click.option("--dir", "folder", type=PATH, default="logitlab-demo", show_default=True)
@LANGUAGE
def demo(students: int, assignment: str, folder: Path, lang: str) -> None:
    """Simulate a class and grade it, in a course folder of its own.

    \b
    Example:
      logitlab demo --students 100
    """
    # The simulated answers are ours, so the demo also runs where nothing can be confined.
    with start_launcher(unconfined=bool(why_not_confinable())) as launcher:
        from .demo.course import set_up_demo
        from .terminal import nearby

        click.echo(f"Simulating {students} students' answers to {assignment} in {folder}")
        course = set_up_demo(folder, assignment, students, lang)
        _grade(course, assignment, course.root / "submitted", launcher)
    jupyter = nearby(Path(sys.executable).parent) / "jupyter"
    click.echo(
        f"\nStart with report.html. To open the lectures:\n  {jupyter} lab {folder / 'course'}"
    )
