"""Music files, which a child process decodes in parts while the parts before them play."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from votive.background.read_ahead import ReadAhead
from votive.voice import codec

if TYPE_CHECKING:
    from votive.features.sound.speaker import Speaker

MUSIC_CHANNELS, SOUND_CHANNEL = {1, 2}, 3
FADE_SECONDS = 3.0
LAST_PART_SECONDS = 3.5  # It has four, but the loop may notice it half a second late.


class Track:
    """One file on one of the mixer's channels, which holds the part that plays and the next."""

    def __init__(self, speaker: "Speaker", channel: int, path: Path, level: float) -> None:
        self.channel, self.path = channel, path
        self.level = level  # How far it has faded in, from 0 to 1.
        self.started = self.ending = False  # It is ending once its last part has begun.
        self.seconds_left = LAST_PART_SECONDS  # Once it is ending.
        self._speaker, self._parts = speaker, ReadAhead(codec.music_from(path))

    @property
    def over(self) -> bool:
        return self.ending and not self._speaker.parts_on(self.channel)

    def play(self, gain: float) -> None:
        has_room = self._speaker.stereo and self._speaker.parts_on(self.channel) < 2
        if has_room and not self.ending and self._parts.ready:
            if part := self._parts.take():
                self._speaker.feed(self.channel, part)
            self.started, self.ending = self.started or bool(part), not part
        # With this curve, two tracks that cross are together as loud as one.
        self._speaker.set_gain(self.channel, gain * math.sin(self.level * math.pi / 2))

    def close(self) -> None:
        self._parts.close()
        self._speaker.stop(self.channel)


class Playlist:
    """Files round and round, each fading into the next. `give_up` is told of any that cannot be played."""

    def __init__(self, speaker: "Speaker", give_up: Callable[[Path], None]) -> None:
        self._speaker, self._give_up = speaker, give_up
        self._tracks: list[Track] = []  # The one that is leaving, if any, and the newest.
        self._latest: Path | None = None
        self._now = self._start_at = 0.0

    @property
    def fading(self) -> bool:
        return any(track.level < 1 or track.ending for track in self._tracks)

    def play(self, files: Sequence[Path], gain: float, now: float) -> None:
        """Keep it going at this gain. At 0 it waits where it is."""
        passed, self._now = min(now - self._now, 0.2), now
        if gain and files and now >= self._start_at and self._needs_another(files):
            self._start_at = now + FADE_SECONDS  # So that very short files cannot keep the processor busy.
            place = files.index(self._latest) + 1 if self._latest in files else 0
            channel = min(MUSIC_CHANNELS - {track.channel for track in self._tracks})
            self._tracks.append(Track(self._speaker, channel, files[place % len(files)], level=0.0))
        # The old track plays on until the new one sounds, so a broken file leaves no gap.
        leader = next((track for track in reversed(self._tracks) if track.started and files), None)
        self._latest = leader.path if leader else self._latest
        for track in self._tracks[:]:
            leaving = track is not leader and (track.started or not files)
            track.seconds_left -= passed if track.ending and gain else 0
            level = track.level + (passed if track is leader else -passed) / FADE_SECONDS
            track.level = max(0, min(level, 1, track.seconds_left / FADE_SECONDS))
            track.play(gain)
            if track.over or (leaving and not (track.level and gain)):
                self._tracks.remove(track)
                track.close()
            if track.ending and not track.started:
                self._start_at = now
                self._give_up(track.path)

    def close(self) -> None:
        while self._tracks:
            self._tracks.pop().close()

    def _needs_another(self, files: Sequence[Path]) -> bool:
        return len(self._tracks) < 2 and all(each.ending or each.path not in files for each in self._tracks)
