"""`votive doctor`: check each part, and say how to fix it."""

import importlib
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
from msgspec.structs import asdict, replace

from votive.app import config
from votive.app.features import FEATURES
from votive.cli.doctor import data_folder, games, wiring
from votive.cli.play import config_option
from votive.core.refusal import Refusal, require
from votive.core.words import counted
from votive.features.checkup import Checkup, Finding, answer

SERVICE_CONFIG = Path("/etc/votive/config.toml")  # Where systemd/install.sh puts it.
_COLOURS = {"ok": "green", "fault": "red", "absent": "yellow"}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
@click.option(
    "--wiring",
    "test_wiring",
    is_flag=True,
    help="Light each LED in turn, and name each button that is pressed.",
)
@click.option("--notify", "send_a_test", is_flag=True, help="Send a test to each address under [notify].")
@click.option("--data-dir", type=click.Path(path_type=Path), help="Where games are kept.")
@config_option
def doctor(
    as_json: bool, test_wiring: bool, send_a_test: bool, data_dir: Path | None, config_file: Path | None
) -> int:
    """Check each part and say how to fix it.

    Where the service is installed, its config and games are the ones checked. Exits 1 if a part has a fault.
    """
    installed = SERVICE_CONFIG.exists()
    file = config_file or (SERVICE_CONFIG if installed else None)
    data = config.located(data_dir or (data_folder.SERVICE_DATA if installed else config.default_data()))
    playing = data_folder.playing_from(data) or (
        installed and answer("systemctl", "is-active", "votive.service") == "active"
    )
    checkup = Checkup(config.Config(), data, installed, playing, send_a_test)
    if test_wiring:
        require(not as_json, "--wiring is for watching, and has no JSON. Drop one of the two.")
        checkup = replace(checkup, config=config.load(file))
        for finding in wiring.prepare(checkup):
            _print("pins", finding)
        return wiring.run(checkup.config)
    report = []
    for part, finding in _examine(checkup, file):
        report.append({"part": part, **asdict(finding)})
        if not as_json:
            _print(part, finding)
    faults = sum(row["status"] == "fault" for row in report)
    if as_json:
        click.echo(msgspec.json.encode({"ok": not faults, "parts": report}).decode())
    else:
        click.echo(
            f"\n{counted(faults, 'fault')} to mend." if faults else "\nNo faults. Absent parts are optional."
        )
    return int(faults > 0)


def _examine(checkup: Checkup, file: Path | None) -> Iterator[tuple[str, Finding]]:
    """Each finding, after the name of its part."""
    try:
        checkup = replace(checkup, config=config.load(file))
    except Refusal as refusal:
        yield "config", Finding("fault", str(refusal), "Edit the file. The checks below use the defaults.")
    else:
        file = file or config.default_file()
        detail = f"{file} is valid." if file.exists() else f"There is no {file}, so the defaults apply."
        yield "config", Finding("ok", detail)
    of_features = (importlib.import_module(feature.doctor) for feature in FEATURES if feature.doctor)
    for module in (data_folder, games, *of_features):
        for part, check in module.CHECKS.items():
            try:
                yield from ((part, finding) for finding in check(checkup))
            except Exception as error:  # A broken machine is what the doctor is for, so it goes on.
                fix = "Reboot, and reinstall if it stays."
                yield part, Finding("fault", f"The check failed: {error!r}", fix)


def _print(part: str, finding: Finding) -> None:
    status = click.style(f"{finding.status:<9}", fg=_COLOURS.get(finding.status))
    click.echo(f"{part:<10}  {status}  {finding.detail}")
    if finding.fix:
        click.echo(f"{'':<21}  → {finding.fix}")
