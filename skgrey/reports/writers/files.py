"""Writing files so that a failure spoils none."""

from pathlib import Path
from secrets import token_hex
from shutil import copymode


def save(files: dict[Path, bytes]) -> None:
    """Write drafts beside the files, and rename them once all are complete."""
    drafts = {}
    try:
        for path, content in files.items():
            target = path.resolve()  # through a link, to the file that it means
            if not target.parent.is_dir():
                raise FileNotFoundError(f"There is no folder {target.parent}.")
            draft = target.with_name(f".skgrey-{token_hex(8)}")
            drafts[draft] = target
            draft.write_bytes(content)
            if target.is_file():
                target.open("ab").close()  # a read-only file stays so
                copymode(target, draft)
        for draft, target in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
