#!/usr/bin/python3
"""Write DIR/arco.zarr from DIR/era5.zarr: make_arco.py DIR

It has the shape of ARCO-ERA5 (273 variables, hourly from 1900 to 2050), and stores two days of one variable.
"""
import sys
from pathlib import Path

import numpy as np
import zarr

from make_stores import BLOSC, HOURS

STEPS = 1_323_648
SURFACE = ["time", "latitude", "longitude"]


def create(group, name, dimensions, **options):
    array = group.create(name, compressor=BLOSC, **options)
    array.attrs.update(_ARRAY_DIMENSIONS=dimensions, long_name=name.replace("_", " "))
    return array


def main(folder):
    source = zarr.open_group(str(folder / "era5.zarr"), "r")
    arco = zarr.open_group(str(folder / "arco.zarr"), "w")
    axes = {"time": np.arange(STEPS), "level": np.arange(1, 38) * 25, **{name: source[name][:] for name in SURFACE[1:]}}
    for name, values in axes.items():
        create(arco, name, [name], shape=values.shape, chunks=values.shape, dtype=values.dtype, fill_value=None)[:] = values
    arco["time"].attrs.update(units="hours since 1900-01-01 00:00:00", calendar="proleptic_gregorian")

    variables = {"2m_temperature": SURFACE}
    variables |= {f"surface_{i}": SURFACE for i in range(261)}
    variables |= {f"atmosphere_{i}": ["time", "level", *SURFACE[1:]] for i in range(11)}
    for name, dimensions in variables.items():
        shape = [axes[d].size for d in dimensions]
        create(arco, name, dimensions, shape=shape, chunks=[1, *shape[1:]], dtype="f4", fill_value=np.nan)

    start = (np.datetime64("2020-01-01T00") - np.datetime64("1900-01-01T00")).astype(int)
    arco["2m_temperature"][start : start + HOURS] = source["2m_temperature"][:]
    zarr.consolidate_metadata(arco.store)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
