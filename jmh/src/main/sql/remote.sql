-- Queries over the store that make_arco.py writes, behind a server that delays every request.

-- name: attach_and_box_mean
DETACH era5;
ATTACH '$STORES/arco.zarr' AS era5 (TABLES (surface (time, latitude, longitude)));
SELECT AVG("2m_temperature") - 273.15 AS avg_c
FROM era5.surface
WHERE time BETWEEN TIMESTAMP '2020-01-01' AND TIMESTAMP '2020-01-01 05:00:00'
  AND latitude BETWEEN 39 AND 40 AND longitude BETWEEN 286 AND 287;

-- name: two_day_series
SELECT time, "2m_temperature" AS t FROM era5.surface
WHERE time BETWEEN TIMESTAMP '2020-01-01' AND TIMESTAMP '2020-01-02 23:00:00'
  AND latitude = 51.5 AND longitude = 13.25
ORDER BY time;
