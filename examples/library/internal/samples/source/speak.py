"""speak.py SCRIPT STEM: reads a script aloud as STEM.opus, with its captions in STEM.vtt.

A script has a sentence on each line, and an empty line where the slide changes.
"""

import io
import subprocess
import sys
import wave

RATE, WIDTH = 22050, 2  # what espeak-ng writes


def clock(sound):
    seconds = len(sound) / WIDTH / RATE
    return f"{int(seconds // 60):02}:{seconds % 60:06.3f}"


script, stem = sys.argv[1:]
sound, captions = bytearray(), ["WEBVTT"]
with open(script, encoding="utf-8") as lines:
    for line in map(str.strip, lines):
        if not line:
            sound += bytes(RATE * WIDTH)
            continue
        spoken = subprocess.run(["espeak-ng", "--stdout", line], capture_output=True, check=True).stdout
        start = clock(sound)
        with wave.open(io.BytesIO(spoken)) as samples:
            sound += samples.readframes(samples.getnframes())
        captions.append(f"{start} --> {clock(sound)}\n{line}")
with open(stem + ".vtt", "w", encoding="utf-8") as out:
    print(*captions, sep="\n\n", file=out)
encode = f"opusenc --quiet --raw --raw-rate {RATE} --raw-chan 1 --bitrate 9 --framesize 60 -"
subprocess.run([*encode.split(), stem + ".opus"], input=sound, check=True)
