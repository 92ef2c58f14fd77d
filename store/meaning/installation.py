"""The model's files, in the user's data folder. Only `download` uses the network."""

from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path

from store.errors import TroddenError
from store.words import one_line

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # stored vectors must stay comparable
_LIBRARIES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")


def model_folder() -> Path:
    return user_data_path("trodden") / "all-MiniLM-L6-v2"


def is_installed() -> bool:
    try:
        return model_folder().is_dir()
    except OSError:  # a home folder that cannot be read
        return False


def require_libraries() -> None:
    missing = [name for name in _LIBRARIES if find_spec(name) is None]
    if missing:
        raise TroddenError(
            f"Meaning needs {', '.join(missing)}. Install Trodden with its extra: trodden[meaning]."
        )


def download() -> None:
    """The folder appears only when it is whole."""
    require_libraries()
    from tempfile import TemporaryDirectory

    from huggingface_hub import hf_hub_download

    folder = model_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        fetched = Path(scratch, folder.name)
        try:
            for name in (TOKENIZER, WEIGHTS):
                hf_hub_download(MODEL, name, revision=_REVISION, local_dir=fetched, token=False)
        except Exception as error:  # the hub's errors and its HTTP client's share no other base
            cause = one_line(str(error))
            raise TroddenError(f"{MODEL} could not be downloaded: {cause}") from error
        remove()
        fetched.rename(folder)


def remove() -> None:
    from shutil import rmtree  # every check imports this module

    if is_installed():
        rmtree(model_folder())
