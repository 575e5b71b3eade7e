"""The part of a handout that is the same for every course: `lib`, its installers and the guide."""

from pathlib import Path

import logitlab

from ..edition import original
from ..edition.catalogues import translator
from ..edition.prose import translate_markdown

_INSTALLERS = Path(__file__).parent / "files"


def installation_files(language: str) -> dict[str, bytes]:
    guide = translate_markdown(
        original.STUDENT_GUIDE.read_text(encoding="utf-8"),
        translator(language, original.STUDENT_GUIDE.stem),
    )
    return {
        "README.md": guide.encode(),
        "LICENSE": original.LICENCE.read_bytes(),
        **_contents(_INSTALLERS, ""),
        **_contents(Path(logitlab.__file__).parent, "lib/logitlab/"),
    }


def _contents(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    return {
        prefix + path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }
