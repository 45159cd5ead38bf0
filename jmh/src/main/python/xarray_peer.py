#!/usr/bin/python3
"""Queries of queries.sql or remote.sql as an xarray user writes them: xarray_peer.py STORES MODE THREADS SECONDS RUNS NAME...

Prints a line for each: the median time in ms, then the answer's last column, computed in float64. In the mode STORE the
time is the lower of plain xarray's and Dask's. In the mode CACHED the datasets are loaded first.
"""
import statistics
import sys
import time
from functools import partial

import dask
import numcodecs.blosc
import numpy as np
import xarray as xr

T2M, U, V = "2m_temperature", "10m_u_component_of_wind", "10m_v_component_of_wind"
MORNING = slice("2020-01-01T00", "2020-01-01T05")
REGIONS = [(-10, 5, 290, 310), (62, 80, 305, 335), (-30, -20, 125, 140), (18, 30, 0, 30), (55, 70, 80, 140)]


def box(array, south, north, west, east):
    return array.sel(latitude=slice(north, south), longitude=slice(west, east))


def level_profile(era5, **_):
    return (era5.temperature.sel(time=MORNING).mean(["time", "latitude", "longitude"]) - 273.15)[::-1]


def weighted_sst(era5, **_):
    sst = era5.sea_surface_temperature
    weights = np.cos(np.radians(sst.latitude.astype(sst.dtype)))
    return sst.groupby("time.day").map(lambda day: day.weighted(weights).mean())


def hottest(era5, **_):
    return np.sort(np.partition(era5[T2M].values.ravel(), -10)[-10:])[::-1]


def anomaly(era5, **_):
    by_hour = box(era5[T2M], 25, 50, 235, 295).compute().groupby("time.hour")
    return (by_hour - by_hour.mean()).max(["latitude", "longitude"])


def forecast_skill(forecast, truth, **_):
    error = forecast.t2m - truth.t2m.compute().sel(time=forecast.time + forecast.prediction_timedelta).variable
    return np.sqrt((error**2).mean(["time", "latitude", "longitude"]))


def regions(era5, **_):
    t2m = era5[T2M].compute()
    return [box(t2m, *bounds).mean() - 273.15 for bounds in REGIONS]


QUERIES = {
    "box_mean": lambda era5, **_: box(era5[T2M].sel(time=MORNING), 39, 40, 286, 287).mean() - 273.15,
    "point_series": lambda era5, **_: era5[T2M].sel(latitude=51.5, longitude=13.25),
    "level_profile": level_profile,
    "global_mean": lambda era5, **_: era5[T2M].mean(),
    "zonal_mean": lambda era5, **_: era5[T2M].mean(["time", "longitude"]),
    "hot_cells": lambda era5, **_: (era5[T2M] > 300).sum(),
    "peak_wind": lambda era5, **_: np.sqrt(era5[U] ** 2 + era5[V] ** 2).max(["latitude", "longitude"]),
    "weighted_sst": weighted_sst,
    "hottest": hottest,
    "climatology": lambda era5, **_: box(era5[T2M], 25, 50, 235, 295).compute().groupby("time.hour").mean(),
    "anomaly": anomaly,
    "forecast_skill": forecast_skill,
    "regions": regions,
}


def open_store(stores, name, chunks=None):
    return xr.open_dataset(
        f"{stores}/{name}.zarr", engine="zarr", consolidated=True, chunks=chunks, cache=False, decode_timedelta=True
    )


def local_variants(stores, mode, names):
    """For each query, the ways that it is timed, and then the query in float64."""
    plain, lazy = ({name: open_store(stores, name, chunks) for name in ("era5", "forecast", "truth")} for chunks in (None, {}))
    exact = {name: dataset.astype("f8") for name, dataset in lazy.items()}
    timed = [plain, lazy] if mode == "STORE" else [{name: dataset.compute() for name, dataset in plain.items()}]
    return [[partial(QUERIES[name], **datasets) for datasets in [*timed, exact]] for name in names]


def remote_variants(stores, name):
    """Plain, on Dask, and in float64. Dask gets the selection only: handing it ARCO's 360 million chunks would take minutes."""
    opened = open_store(stores, "arco")
    select, reduce = {
        "attach_and_box_mean": (
            lambda: box(open_store(stores, "arco")[T2M].sel(time=MORNING), 39, 40, 286, 287),
            lambda cells: cells.mean() - 273.15,
        ),
        "two_day_series": (
            lambda: opened[T2M].sel(time=slice("2020-01-01", "2020-01-02"), latitude=51.5, longitude=13.25),
            lambda cells: cells,
        ),
    }[name]
    return lambda: reduce(select()), lambda: reduce(select().chunk(time=1)), lambda: reduce(select().astype("f8"))


def repeat(query, least_runs, least_seconds):
    """Each run's seconds."""
    times = []
    while len(times) < least_runs or sum(times) < least_seconds:
        start = time.perf_counter()
        np.asarray(query())
        times.append(time.perf_counter() - start)
    return times


def median_ms(query, seconds, runs):
    repeat(query, 1, seconds)
    return 1000 * statistics.median_high(repeat(query, runs, seconds))


def main(stores, mode, threads, seconds, runs, *names):
    dask.config.set(num_workers=int(threads))
    numcodecs.blosc.set_nthreads(int(threads))
    local = names[0] in QUERIES
    for *timed, exact in local_variants(stores, mode, names) if local else (remote_variants(stores, name) for name in names):
        millis = min(median_ms(query, float(seconds), int(runs)) for query in timed)
        print(millis, *np.asarray(exact()).ravel().tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
