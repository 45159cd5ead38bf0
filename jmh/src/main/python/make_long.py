#!/usr/bin/python3
"""Write era5-long.zarr, the 2 m temperature of era5.zarr ten times over: make_long.py DIR

Its chunks are hard links, so it takes no more disk.
"""
import os
import sys
from pathlib import Path

import dask.array
import pandas as pd
import xarray as xr
import zarr

from make_stores import BLOSC, HOURS

NAME = "2m_temperature"
STEPS = 10 * HOURS


def main(folder):
    source, target = folder / "era5.zarr", folder / "era5-long.zarr"
    short = xr.open_zarr(source)[NAME]
    plane = short.shape[1:]
    cells = dask.array.empty((STEPS, *plane), dtype=short.dtype, chunks=(1, *plane))
    time = pd.date_range(short.time.values[0], periods=STEPS, freq="60min")
    axes = {"time": time, "latitude": short.latitude.values, "longitude": short.longitude.values}
    xr.Dataset({NAME: (short.dims, cells)}, axes).to_zarr(
        target, mode="w", encoding={NAME: {"compressor": BLOSC}}, compute=False, consolidated=False
    )
    for step in range(STEPS):
        os.link(source / NAME / f"{step % HOURS}.0.0", target / NAME / f"{step}.0.0")
    zarr.consolidate_metadata(str(target))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
