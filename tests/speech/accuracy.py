"""How many words come out wrong, from a held button to the exported chronicle.

FOLDER holds clips whose names begin with their language, such as fr-001.ogg, each with its words in a .txt
file. The table knows two dozen invented names throughout. With no FOLDER, those names are spoken.
"""

import json
import re
import tempfile
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import av
import click
import numpy as np

from tests.support.process import Process, run
from tests.support.speech import VOICES, synthesised, write_take
from votive.speech import models
from votive.voice import wav

DECIBELS_BELOW = 10
TRUTHS_IN_A_ROUND = 8
CHATTER = (
    "Could somebody pass the crisps, and is there any more of that lemonade in the kitchen? "
    "I left my coat in the car, so I will fetch it later on.",
    "My sister rang on Tuesday about the holiday, but we never settled on a date, "
    "and now the trains are all booked until the middle of August.",
    "The second half was much better than the first, although nobody scored, "
    "and the rain kept most people at home that afternoon.",
)
NAMES = (
    *("Aurelio", "Belisande", "Caradoc", "Dunmarrow", "Eilidh", "Farrowmere", "Gwendal", "Hesketh"),
    *("Isaura", "Jorunn", "Kazimir", "Lisandra", "Maelis", "Niamh", "Ottoline", "Perrin"),
    *("Rhosyn", "Saoirse", "Thessaly", "Ulvane", "Vashti", "Wystan", "Xanthe", "Zorvath"),
)
NAMING = (
    "{} is hiding in the cellar.",
    "I gave the lantern to {} last night.",
    "The voice on the radio belongs to {}.",
    "We cannot trust {} with the map.",
    "They came for {} while we were asleep.",
)


@cache
def talkers():
    return [synthesised(line, voice) for line, voice in product(CHATTER, VOICES)]


def naming(voices):
    """Each name, and a sound of it in a sentence, in each voice."""
    for number, (voice, name) in enumerate(product(voices, NAMES)):
        yield name, synthesised(NAMING[number % len(NAMING)].format(name), voice)


def samples_of(path):
    with av.open(str(path)) as file:
        resampler = av.AudioResampler("s16", "mono", wav.RATE)
        frames = [each for frame in (*file.decode(audio=0), None) for each in resampler.resample(frame)]
    return np.concatenate([each.to_ndarray()[0] for each in frames]) / wav.FULL_SCALE


def with_chatter(samples, random):
    chosen = (talkers()[index] for index in random.choice(len(talkers()), 3, replace=False))
    added = sum(np.resize(np.roll(talk, random.integers(len(talk))), len(samples)) for talk in chosen)
    return samples + added * samples.std() / added.std() * 10 ** (-DECIBELS_BELOW / 20)


def heard(sounds, language):
    """Speak each as a truth, and read the words back from the chronicle."""
    for start in range(0, len(sounds), TRUTHS_IN_A_ROUND):
        yield from heard_in_a_round(sounds[start : start + TRUTHS_IN_A_ROUND], language)


def heard_in_a_round(sounds, language):
    with tempfile.TemporaryDirectory() as name, Process(data := Path(name) / "data") as table:
        table.do(f"set listen=yes language={'pt_BR' if language == 'pt' else language}")
        known = (f"known-name text={each}" for each in NAMES)
        for line in ("new ten-candles players=Ann,Bo", *known, "snuff", "wait 30"):
            table.do(line)
        for samples in sounds:
            clip = write_take(Path(name) / "clip.wav", samples)
            for line in ("pin burn down", f'hear "{clip}"', "pin burn up", "wait 1"):
                reply = table.do(line)
            assert reply["transcribing"] == 0, "The words were never written."
        chronicle = json.loads(run("export", "--format", "json", "--data-dir", data).stdout)
    truths = list(spoken_lines(chronicle))
    assert len(truths) == len(sounds), "A take was not kept."
    return [truth["words"] for truth in truths]


def spoken_lines(value):
    if isinstance(value, dict) and value.get("voice_seconds"):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from spoken_lines(inner)


def words_of(text):
    """French can open a quotation inside a word, as in qu'« on."""
    return re.findall(r"[\w']+", re.sub(r"['’](«\s)?", "'", text.casefold()))


def errors(said, written):
    """The fewest words to add, drop or change."""
    row = list(range(len(written) + 1))
    for number, word in enumerate(said, 1):
        above, row = row, [number]
        for index, other in enumerate(written):
            row.append(min(above[index] + (word != other), above[index + 1] + 1, row[-1] + 1))
    return row[-1]


def is_doubled(said, written):
    """Whether four words in a row are written more than once, and more often than they were said."""
    spoken, runs = (Counter(zip(*(words[n:] for n in range(4)), strict=False)) for words in (said, written))
    return any(count > max(1, spoken[four]) for four, count in runs.items())


def measure_clips(folder, chatter):
    texts, tallies = sorted(folder.glob("*-*.txt")), {}
    if not texts:
        raise click.ClickException(f"{folder} has no file such as en-001.txt.")
    for language in dict.fromkeys(text.name.partition("-")[0] for text in texts):
        files = [text for text in texts if text.name.startswith(f"{language}-")]
        sounds = [samples_of(min({*folder.glob(f"{file.stem}.*")} - {file})) for file in files]
        if chatter:
            sounds = [with_chatter(each, np.random.default_rng(seed)) for seed, each in enumerate(sounds)]
        tally = tallies[language] = Counter()
        for file, line in zip(files, heard(sounds, language), strict=True):
            said, written = words_of(file.read_text("utf-8")), words_of(line)
            click.echo(f"{file.stem} {errors(said, written):3}  {line}")
            tally.update(words=len(said), wrong=errors(said, written), doubled=is_doubled(said, written))
            tally.update(names=sum(name.casefold() in {*written} - {*said} for name in NAMES))
    for language, tally in (*tallies.items(), ("all", sum(tallies.values(), Counter()))):
        wrong, words = tally["wrong"], tally["words"]
        click.echo(
            f"{language:4}{wrong / words:6.1%} ({wrong} of {words} words), "
            f"{tally['doubled']} clips doubled, {tally['names']} false names"
        )


def measure_names():
    names, sounds = zip(*naming(VOICES), strict=True)
    right = 0
    for name, line in zip(names, heard(sounds, "en"), strict=True):
        right += name in re.findall(r"\w+", line)
        click.echo(f"{name:12}{line}")
    click.echo(f"{right} of {len(names)} names are spelled right.")


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--chatter", is_flag=True, help=f"Mix in three other voices, {DECIBELS_BELOW} dB below.")
def main(folder, chatter):
    if reason := models.why_not():
        raise click.ClickException(f"{reason} Run .ci/speech first.")
    measure_clips(folder, chatter) if folder else measure_names()


if __name__ == "__main__":
    main()
