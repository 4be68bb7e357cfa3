"""Prints the seconds that OpenSSL and zlib take to read, decipher and inflate a .rofl.

The first figure is for the whole file, and the second for its chunks without the keyframes. Starting
Python is not counted.
"""

import base64
import gzip
import struct
import sys
import time
import warnings

from cryptography.hazmat.primitives.ciphers import Cipher, modes

try:
    from cryptography.hazmat.decrepit.ciphers.algorithms import Blowfish
except ImportError:  # before cryptography 43
    warnings.simplefilter("ignore")
    from cryptography.hazmat.primitives.ciphers.algorithms import Blowfish

CHUNK, KEYFRAME = 1, 2
ROW = struct.Struct("<IBIII")


def decipher(key, data):
    padded = Cipher(Blowfish(key), modes.ECB()).decryptor().update(data)
    return padded[: -padded[-1]]


def seconds(kinds):
    start = time.perf_counter()
    with open(sys.argv[1], "rb") as file:
        replay = file.read()
    *_, header, _, table = struct.unpack_from("<H6I", replay, 262)
    game, _, keyframes, chunks, *_, length = struct.unpack_from("<Q6IH", replay, header)
    word = replay[header + 34 : header + 34 + length]
    key = decipher(str(game).encode(), base64.b64decode(word))
    data = table + ROW.size * (keyframes + chunks)
    for _, kind, size, _, offset in ROW.iter_unpack(replay[table:data]):
        if kind in kinds:
            gzip.decompress(decipher(key, replay[data + offset : data + offset + size]))
    return time.perf_counter() - start


for kinds in [(CHUNK, KEYFRAME), (CHUNK,)]:
    print(min(seconds(kinds) for _ in range(3)))
