"""Writes ../resources/numcodecs-cases.jsonl: chunks that numcodecs encoded, each with a digest of what it decodes to."""

import base64
import hashlib
import json
import lzma
from pathlib import Path

import numcodecs as nc
import numpy as np

random = np.random.default_rng(1)
cases = []


def add(values, *codecs, encoded=None):
    if encoded is None:
        encoded = values
        for codec in codecs:
            encoded = codec.encode(encoded)
    encoded = decoded = nc.compat.ensure_bytes(encoded)
    for codec in reversed(codecs):
        decoded = codec.decode(decoded)
    case = {"dtype": values.dtype.str, "count": values.size, "codecs": [codec.get_config() for codec in codecs]}
    if values.dtype.kind == "O":
        case["strings"] = [text.decode() if isinstance(text, bytes) else text for text in decoded]
    else:
        decoded = np.frombuffer(nc.compat.ensure_bytes(decoded), values.dtype)
        if values.dtype.kind == "U":
            case["strings"] = decoded.tolist()
        else:
            case["sha256"] = hashlib.sha256(decoded.astype(values.dtype.newbyteorder("<")).tobytes()).hexdigest()
    cases.append(case | {"chunk": base64.b64encode(encoded).decode()})


# Several blocks and a short last one, whose count of elements is no multiple of 8.
steps = (np.arange(33_003) // 701 * 1.37).astype("<f4")
for name in ["blosclz", "lz4", "lz4hc", "snappy", "zlib", "zstd"]:
    for shuffle in [nc.Blosc.NOSHUFFLE, nc.Blosc.SHUFFLE, nc.Blosc.BITSHUFFLE]:
        add(steps, nc.Blosc(name, 5, shuffle, blocksize=16_384))
add(steps.astype(">f8"), nc.Blosc("lz4", 5, nc.Blosc.SHUFFLE, blocksize=8192))
add(steps[:32_000].astype("u1"), nc.Blosc("lz4", 5, nc.Blosc.BITSHUFFLE))
# BloscLZ writes a match more than 8191 bytes back in a form of its own.
noise = random.integers(0, 256, 300, dtype="u1")
add(np.tile(np.concatenate([noise, np.zeros(9000, "u1")]), 4), nc.Blosc("blosclz", 9, nc.Blosc.NOSHUFFLE))

wave = (np.sin(np.arange(101) / 7) * 50 + 280).astype("<f4")
whole = wave.astype("<i4")
add(wave, nc.Blosc("lz4", 0))
for codec in [nc.Zlib(), nc.GZip(), nc.BZ2(), nc.LZ4(), nc.Zstd(), nc.CRC32(), nc.Adler32(), nc.Shuffle(4)]:
    add(wave, codec)
for codec in [nc.GZip(), nc.BZ2(), nc.LZMA()]:
    add(wave, codec, encoded=bytes(codec.encode(wave[:40])) + bytes(codec.encode(wave[40:])))
add(wave, nc.LZMA(lzma.FORMAT_ALONE, preset=9))
add(whole, nc.LZMA(lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_DELTA, "dist": 4}, {"id": lzma.FILTER_LZMA2, "preset": 1}]))
add(whole, nc.LZMA(lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_X86}, {"id": lzma.FILTER_LZMA1, "lc": 0, "lp": 2}]))
add(wave, nc.Zlib(), nc.Zstd(), nc.LZ4(), nc.Blosc())
add(whole, nc.Delta("<i4", "i1"), nc.Blosc())
add(whole.astype(">i2"), nc.Delta(">i2"), nc.Shuffle(2), nc.Zlib())
add((whole * 997).astype("u1"), nc.Delta("u1"))
add(wave, nc.Delta("<f4"))
add(wave.astype("<f8") / 3, nc.Delta("<f8", "<f4"))
add(wave, nc.FixedScaleOffset(280, 10, "<f4", "<i2"))
add(wave, nc.FixedScaleOffset(0.1, 7.3, "<f4", "<f4"))
add(wave.astype("<f8"), nc.FixedScaleOffset(200, 100, "<f8", ">u2"), nc.Delta(">u2"))
add(wave, nc.Quantize(1, "<f4", "<f2"))
add(wave, nc.Quantize(1, "<f4"), nc.Blosc())
add(wave, nc.BitRound(5))
add(wave.astype("<f8"), nc.AsType("<f4", "<f8"))
add(whole.astype("<i8") - 280, nc.AsType("i1", "<i8"))
add(wave > 280, nc.PackBits())

words = np.array(["", "föhn", "north", "台風", "north"], dtype=object)
for compressor in [nc.Zlib(), nc.Zstd(), nc.LZ4(), nc.Blosc()]:
    add(words, nc.VLenUTF8(), compressor)
add(np.array([word.encode() for word in words], dtype=object), nc.VLenBytes())
add(words, nc.JSON())
add(words, nc.Categorize(["north", "föhn"], object))
add(words.astype("<U5"), nc.Categorize(["north", "föhn"], "<U5"))
add(words.astype(">U5"), nc.Zlib())

target = Path(__file__).parent.parent / "resources" / "numcodecs-cases.jsonl"
target.write_text("".join(json.dumps(case) + "\n" for case in cases))
