#!/usr/bin/python3
"""Write series.zarr, laid out for reading time series: make_time_major.py DIR

It is Zarr v3: 60 days of hours on 200 x 200 cells, in zstd chunks of 1440 x 50 x 50, four to a shard. zarr 2 knows no v3,
so the format is written here, and series-v2.zarr holds the same cells for the Parquet copy to be made from.
"""
import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
import xarray as xr
from numcodecs import Zstd

from make_stores import weather, write

HOURS, SIDE, SHARD, CHUNK = 1440, 200, 100, 50
LEVEL = 3
BYTES = {"name": "bytes", "configuration": {"endian": "little"}}
ZSTD = {"name": "zstd", "configuration": {"level": LEVEL, "checksum": False}}


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def describe(folder, variable, chunk_shape, codecs):
    metadata = {
        "zarr_format": 3,
        "node_type": "array",
        "shape": variable.shape,
        "data_type": variable.dtype.name,
        "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": chunk_shape}},
        "chunk_key_encoding": {"name": "default"},
        "fill_value": "NaN" if variable.dtype.kind == "f" else 0,
        "codecs": codecs,
        "dimension_names": variable.dims,
        "attributes": variable.attrs,
    }
    put(folder / "zarr.json", json.dumps(metadata).encode())


def tiles(cells, side):
    for y, x in product(range(cells.shape[1] // side), range(cells.shape[2] // side)):
        yield y, x, cells[:, y * side : (y + 1) * side, x * side : (x + 1) * side]


def shard(cells):
    """The chunks, and then each one's offset and length."""
    chunks = [Zstd(LEVEL).encode(tile.tobytes()) for _, _, tile in tiles(cells, CHUNK)]
    lengths = np.array([len(chunk) for chunk in chunks])
    return b"".join(chunks) + np.column_stack([lengths.cumsum() - lengths, lengths]).astype("<u8").tobytes()


def main(folder):
    lat, lon = 70 - np.arange(SIDE, dtype="f4") / 4, np.arange(SIDE, dtype="f4") / 4
    cells = weather(np.random.default_rng(1), HOURS, lat, lon, 281, 45)
    time = ("time", np.arange(HOURS), {"units": "hours since 2020-01-01", "calendar": "proleptic_gregorian"})
    dataset = xr.Dataset({"t2m": (("time", "latitude", "longitude"), cells)}, {"time": time, "latitude": lat, "longitude": lon})
    store = folder / "series.zarr"
    put(store / "zarr.json", json.dumps({"zarr_format": 3, "node_type": "group"}).encode())
    for name, axis in dataset.coords.items():
        describe(store / name, axis, axis.shape, [BYTES])
        put(store / name / "c/0", axis.values.tobytes())
    sharding = {"chunk_shape": [HOURS, CHUNK, CHUNK], "codecs": [BYTES, ZSTD], "index_codecs": [BYTES]}
    describe(store / "t2m", dataset.t2m, [HOURS, SHARD, SHARD], [{"name": "sharding_indexed", "configuration": sharding}])
    for y, x, tile in tiles(cells, SHARD):
        put(store / f"t2m/c/0/{y}/{x}", shard(tile))
    write(dataset, folder / "series-v2.zarr", {"time": 1})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
