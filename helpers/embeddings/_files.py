"""Get the encoder's two files, and make sure that they are the ones that the course expects."""

import hashlib
import os
from pathlib import Path, PurePosixPath

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NAME = f"{REPOSITORY}@{REVISION}"
TOKENIZER = "tokenizer.json"
NETWORK = "onnx/model.onnx"
SHA256 = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    NETWORK: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
}
MEGABYTES = 91
ADDRESS = f"https://huggingface.co/{REPOSITORY}/tree/{REVISION}"

# Files that pass the check are the same wherever they lie, so one copy serves the whole process.
_checked: dict[str, Path] = {}


class Unreachable(OSError):
    """The files are not on this machine, and could not be downloaded."""


def fetch(folder: str | Path | None = None) -> bool:
    """Get the encoder from `folder`, or from the Hugging Face hub. Say so if there is no way to."""
    try:
        if folder:
            _checked.update(_in_folder(Path(folder).expanduser()))
        path_of(NETWORK)
    except Unreachable as error:
        print(error)
    return bool(_checked)


def available() -> bool:
    """Whether the encoder has been fetched. If not, say so."""
    if not _checked:
        print("This cell needs the encoder, which has not been fetched. The others still run.")
    return bool(_checked)


def path_of(name: str) -> Path:
    if not _checked:
        _checked.update(_from_the_hub())
    return _checked[name]


def _in_folder(folder: Path) -> dict[str, Path]:
    """A browser saves the two files side by side, and a clone has one in a folder of its own."""
    found = {}
    for name in SHA256:
        file_name = PurePosixPath(name).name
        path = folder / name if (folder / name).is_file() else folder / file_name
        if not path.is_file():
            raise FileNotFoundError(f"{folder} has no {file_name}. Get {name} from {ADDRESS}")
        found[name] = _verified(path, name, f"Get {name} from {ADDRESS}")
    return found


def _from_the_hub() -> dict[str, Path]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # It is read during the import.
    import huggingface_hub as hub

    paths = {
        name: hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in SHA256
    }
    if not all(isinstance(path, str) for path in paths.values()):
        try:
            # With no network this fails at once, where a download would retry for half a minute.
            hub.get_hf_file_metadata(
                hub.hf_hub_url(REPOSITORY, TOKENIZER, revision=REVISION), token=False
            )
            print(f"Downloading {REPOSITORY}: {MEGABYTES} MB, this once.", flush=True)
            for name in SHA256:
                paths[name] = hub.hf_hub_download(REPOSITORY, name, revision=REVISION, token=False)
        except Exception as error:  # Its HTTP library, and so its errors, vary with its version.
            raise Unreachable(
                f"The encoder could not be downloaded from huggingface.co ({type(error).__name__})"
                ". Connect and run this again, or name a folder that holds its files."
            ) from error
    advice = "Delete it, and it will be downloaded again."
    return {name: _verified(Path(str(paths[name])).resolve(), name, advice) for name in SHA256}


def _verified(path: Path, name: str, advice: str) -> Path:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != SHA256[name]:
            raise ValueError(
                f"{path} is damaged, or is not this encoder's {name}: its SHA-256 differs. {advice}"
            )
    return path.absolute()
