-- Queries over the store that make_time_major.py writes. Its innermost runs are only 50 cells long.

-- name: point_series
SELECT time, t2m FROM series WHERE latitude = 51.5 AND longitude = 13.25 ORDER BY time;

-- name: narrow_box
SELECT time, AVG(t2m) AS t FROM series
WHERE latitude BETWEEN 50 AND 55 AND longitude BETWEEN 13 AND 13.5 GROUP BY time ORDER BY time;

-- name: one_map
SELECT latitude, longitude, t2m FROM series WHERE time = TIMESTAMP '2020-02-01 12:00:00';

-- name: global_mean
SELECT AVG(t2m) AS t FROM series;

-- name: zonal_mean
SELECT latitude, AVG(t2m) AS t FROM series GROUP BY latitude ORDER BY latitude;

-- name: monthly_maps
SELECT date_part('month', time) AS month, latitude, longitude, MAX(t2m) AS t FROM series GROUP BY 1, 2, 3;
