#!/usr/bin/python3
"""Write a table's cells to standard output: export_lines.py STORE DIMENSION,... VARIABLE,...

One big-endian record for each line of longitudes: its length as an int32, the other dimensions' coordinates as float64
(times in microseconds), then the longitudes and each variable as float32.
"""
import sys

import numpy as np
import xarray as xr


def numbers(coordinate):
    values = coordinate.values
    return values.astype("i8") // 1000 if values.dtype.kind in "mM" else values


def main(store, dimensions, variables):
    dataset = xr.open_dataset(store, engine="zarr", cache=False, decode_timedelta=True)
    width = dataset.longitude.size
    record = [("width", ">i4"), *((d, ">f8") for d in dimensions), *((v, ">f4", width) for v in ["longitude", *variables])]
    for step in range(dataset.sizes[dimensions[0]]):
        part = dataset.isel({dimensions[0]: [step]})
        lines = np.empty([part.sizes[d] for d in dimensions], record)
        lines["width"] = width
        for name, values in zip(dimensions, np.ix_(*(numbers(part[d]) for d in dimensions))):
            lines[name] = values
        for name in ["longitude", *variables]:
            lines[name] = part[name].values
        sys.stdout.buffer.write(lines.tobytes())


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2].split(","), sys.argv[3].split(","))
