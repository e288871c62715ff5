"""`votive speech install` and the doctor, with a toy of the makers' files and a stand-in to load it."""

import errno
import hashlib
import json
import shutil
import struct
import sys
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from filelock import FileLock

from tests.support.speech import DIE, StandIn
from votive.cli.speech import speech
from votive.core.refusal import Refusal
from votive.features.checkup import Checkup
from votive.features.story import doctor
from votive.speech import fetch, install, models

CHECK = models.check
WIDTH = 8
TOKENS = ["!", "Ġcold", "<|endoftext|>"]
ADDED = ["<|startoftranscript|>", "<|en|>", "<|de|>", "<|translate|>"]


def toy_shapes():
    yield "decoder.embed_tokens.weight", (len(TOKENS + ADDED), WIDTH)
    for side in ("encoder", "decoder"):
        layer = f"{side}.layers.0"
        attentions = [f"{layer}.self_attn", *[f"{layer}.encoder_attn"] * (side == "decoder")]
        norms = [f"{side}.layer_norm", f"{layer}.final_layer_norm"]
        norms += [f"{each}_layer_norm" for each in attentions]
        squares = [f"{each}.{part}_proj" for each in attentions for part in ("q", "k", "v", "out")]
        squares += [f"{layer}.fc1", f"{layer}.fc2", f"{side}.embed_positions"]
        shapes = dict.fromkeys(norms, (WIDTH,)) | dict.fromkeys(squares, (WIDTH, WIDTH))
        shapes |= dict.fromkeys(("encoder.conv1", "encoder.conv2"), (WIDTH, WIDTH, 3))
        for name, shape in shapes.items():
            yield from ((f"{name}.weight", shape), (f"{name}.bias", (WIDTH,)))


def write_toy(folder):
    folder.mkdir()
    index, raw, random = {}, b"", np.random.default_rng(1)
    for name, shape in toy_shapes():
        start, raw = len(raw), raw + random.random(shape, "f4").tobytes()
        index[f"model.{name}"] = {"dtype": "F32", "shape": shape, "data_offsets": [start, len(raw)]}
    head = json.dumps(index).encode()
    (folder / "model.safetensors").write_bytes(struct.pack("<Q", len(head)) + head + raw)
    sizes = {f"{side}_{size}": 1 for side in ("encoder", "decoder") for size in ("layers", "attention_heads")}
    for name, content in {
        "config.json": sizes | {"suppress_tokens": [0], "begin_suppress_tokens": [2]},
        "preprocessor_config.json": {"mel_filters": [[0.5]]},
        "vocab.json": {token: TOKENS.index(token) for token in reversed(TOKENS)},
        "added_tokens.json": {token: number for number, token in enumerate(ADDED, len(TOKENS))},
    }.items():
        (folder / name).write_text(json.dumps(content))
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in install.FILES}


def installed(name):
    return json.loads(zipfile.Path(models.installed(), name).read_bytes())


@pytest.fixture
def home(tmp_path, monkeypatch, mocker):
    """A computer with the extra and an old model. The hub serves the toy as `base`."""
    toy, folder = tmp_path / "toy", tmp_path / "models"
    release = SimpleNamespace(repository="makers/toy", revision="1", megabytes=1, hashes=write_toy(toy))
    release.config = release.hashes["config.json"]
    folder.mkdir()
    (folder / models.FILE_NAME).write_text("old")
    monkeypatch.setenv("VOTIVE_MODELS", str(folder))
    stand_in = StandIn(tmp_path / "stand-in").install(monkeypatch)
    monkeypatch.setattr(models, "check", CHECK)
    monkeypatch.setattr(models, "has_extra", lambda: True)
    monkeypatch.setattr(models, "default_size", lambda: "base")
    monkeypatch.setitem(install.RELEASES, "base", release)
    download = mocker.Mock(side_effect=lambda _, name, local_dir, **__: shutil.copy(toy / name, local_dir))
    monkeypatch.setitem(sys.modules, "huggingface_hub", SimpleNamespace(hf_hub_download=download))
    mocker.patch.dict("os.environ")
    return SimpleNamespace(toy=toy, folder=folder, stand_in=stand_in, download=download)


def run(*flags):
    arguments = ["install", *map(str, flags)]
    return CliRunner().invoke(speech, arguments, standalone_mode=False, catch_exceptions=False)


def refused(home, *flags):
    with pytest.raises(Refusal) as refusal:
        run(*flags)
    assert models.installed().read_text() == "old"
    assert not (home.folder / "installing").exists()
    return refusal.value.typed


def test_a_download_is_converted_and_replaces_the_old_model(home):
    (home.folder / "whisper.ggml").write_text("An earlier release's")
    assert str(home.folder) in run().output
    assert (installed("vocabulary.json"), installed("config.json")["lang_ids"]) == (TOKENS + ADDED, [4, 5])
    assert {file.name for file in home.folder.iterdir()} <= {models.FILE_NAME, "installing.lock"}


def test_a_folder_needs_no_network(home):
    run("--from", home.toy)
    assert (installed("vocabulary.json"), home.download.called) == (TOKENS + ADDED, False)


def test_damaged_files_are_refused_by_their_checksum(home):
    weights = home.toy / install.WEIGHTS
    weights.write_bytes(weights.read_bytes()[:-1] + b"\0")
    assert "download of model.safetensors is damaged" in refused(home)
    assert "checksum" in refused(home, "--from", home.toy)


@pytest.mark.parametrize("name", install.FILES)
@pytest.mark.parametrize("content", [None, b"", b"[1]", b"version https://git-lfs.example/spec/v1"])
def test_a_bad_folder_is_refused(home, name, content):
    del install.RELEASES["base"]
    (home.toy / name).unlink() if content is None else (home.toy / name).write_bytes(content)
    assert "Whisper model" in refused(home, "--from", home.toy)


def test_a_model_that_does_not_load_is_not_installed(home):
    home.stand_in.starts(DIE)
    assert "does not load" in refused(home)


def test_being_offline_is_explained(home):
    home.download.side_effect = ConnectionError("Network is unreachable")
    message = refused(home)
    assert all(part in message for part in ("Network is unreachable", "online", "--from"))


def test_a_disk_that_is_full_or_fills_is_explained(home, mocker):
    home.download.side_effect = OSError(errno.ENOSPC, "No space left on device")
    assert "No space left on device. Make room" in refused(home)
    mocker.patch.object(shutil, "disk_usage").return_value.free = 1_000
    assert "needs 2 MB of free space" in refused(home)


def test_two_installs_do_not_meet(home):
    with FileLock(home.folder / "installing.lock"):
        assert "already being installed" in refused(home)


def test_without_the_extra_or_the_memory_nothing_is_downloaded(home, monkeypatch):
    monkeypatch.setattr(models, "has_extra", lambda: False)
    assert 'pip install ".[speech]"' in refused(home)
    monkeypatch.setattr(models, "_memory", lambda: 512 * 2**20)
    assert "votive speech transcribe" in refused(home)
    assert (models.why_not(), home.download.called) == (models.NO_MEMORY, False)


@pytest.mark.parametrize(
    ("machine", "cores", "gigabytes", "size"),
    [
        ("x86_64", 8, 7.6, "small"),
        ("arm64", 8, 8, "small"),
        ("aarch64", 4, 8, "base"),
        ("x86_64", 2, 16, "base"),
        ("AMD64", 4, 4, "base"),
    ],
)
def test_a_laptop_gets_the_larger_model_and_a_pi_does_not(monkeypatch, machine, cores, gigabytes, size):
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    monkeypatch.setattr(models, "_memory", lambda: gigabytes * 2**30)
    assert models.default_size() == size


def test_the_table_s_process_installs_a_model_or_names_the_cause(home, mocker, capsys):
    mocker.patch.object(fetch, "give_way")
    fetch.main()
    assert not home.download.called
    models.installed().unlink()
    copy = home.download.side_effect
    for error, cause in ((ConnectionError(), "offline"), (OSError(errno.ENOSPC, "Full"), "full")):
        home.download.side_effect = error
        with pytest.raises(SystemExit):
            fetch.main()
        assert json.loads(capsys.readouterr().out.split()[-1]) == cause
    home.download.side_effect = copy
    fetch.main()
    assert installed("vocabulary.json") == TOKENS + ADDED


def test_the_service_s_model_serves_a_user_who_has_none(home, monkeypatch):
    monkeypatch.setattr(models, "SERVICE_FOLDER", home.folder)
    monkeypatch.setenv("VOTIVE_MODELS", str(home.toy))
    assert models.why_not() == models.NO_MODEL
    monkeypatch.delenv("VOTIVE_MODELS")
    assert models.installed() == home.folder / models.FILE_NAME


def test_the_doctor_finds_a_fault_only_in_a_model_that_is_there(home, monkeypatch):
    def found(service=False):
        (finding,) = doctor.model(Checkup(None, None, installed=service))
        return f"{finding.status}: {finding.fix}"

    assert found() == "ok: "
    home.stand_in.starts(DIE)
    assert found() == "fault: Get it again with `votive speech install`."
    monkeypatch.setattr(models, "has_extra", lambda: False)
    assert found().startswith("fault: In Votive's folder, run `scripts/setup")
    models.installed().unlink()
    assert found(service=True) == "absent: In Votive's folder, run `sudo systemd/install.sh --speech`."
