#!/usr/bin/python3
"""The point series by .sel on a loaded array: xarray_latency.py STORE

Prints the median time in microseconds, then the 99th percentile.
"""
import random
import sys
import time

import numpy as np
import xarray as xr

WARM_UPS, RUNS = 1000, 5000

temperature = xr.open_zarr(sys.argv[1], chunks=None)["2m_temperature"].load()
micros = []
for _ in range(WARM_UPS + RUNS):
    latitude, longitude = 90 - random.randrange(721) / 4, random.randrange(1440) / 4
    start = time.perf_counter_ns()
    temperature.sel(latitude=latitude, longitude=longitude).values.sum()
    micros.append((time.perf_counter_ns() - start) / 1000)
print(*np.percentile(micros[WARM_UPS:], [50, 99]), sep="\n")
