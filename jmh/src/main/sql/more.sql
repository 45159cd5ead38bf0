-- More queries of the same kinds as queries.sql, over the same stores. points holds 10,000 places on the grid.

-- name: meridional_range
SELECT longitude, MIN("2m_temperature") AS low, MAX("2m_temperature") AS high
FROM era5.surface GROUP BY longitude ORDER BY longitude;

-- name: hour_by_hemisphere
SELECT date_part('hour', time) AS hour, latitude >= 0 AS northern, AVG("10m_u_component_of_wind") AS u
FROM era5.surface GROUP BY 1, 2 ORDER BY 1, 2;

-- name: frost_share
SELECT time, AVG(CASE WHEN "2m_temperature" < 273.15 THEN 1 ELSE 0 END) AS frozen,
       SUM(CASE WHEN "2m_temperature" > 291 THEN "2m_temperature" - 291 ELSE 0 END) AS cooling
FROM era5.surface GROUP BY time ORDER BY time;

-- name: variance_map
SELECT latitude, longitude, VAR_SAMP("2m_temperature") AS spread
FROM era5.surface WHERE latitude BETWEEN 0 AND 60 GROUP BY 1, 2;

-- name: coarsen
SELECT FLOOR(latitude / 2) AS y, FLOOR(longitude / 2) AS x, AVG(sea_surface_temperature) AS sst
FROM era5.surface GROUP BY 1, 2;

-- name: or_ranges
SELECT time, AVG("2m_temperature") AS t FROM era5.surface
WHERE (longitude >= 350 OR longitude <= 40) AND (latitude BETWEEN 35 AND 70 OR latitude BETWEEN -35 AND -10)
GROUP BY time ORDER BY time;

-- name: histogram
SELECT CAST(FLOOR("2m_temperature") AS INTEGER) AS kelvin, COUNT(*) AS n FROM era5.surface GROUP BY 1 ORDER BY 1;

-- name: rolling_mean
SELECT time, MAX(smooth) AS warmest
FROM (SELECT time, AVG("2m_temperature") OVER (PARTITION BY latitude, longitude ORDER BY time ROWS 5 PRECEDING) AS smooth
      FROM era5.surface WHERE latitude BETWEEN 25 AND 50 AND longitude BETWEEN 235 AND 295)
GROUP BY time ORDER BY time;

-- name: hourly_change
SELECT time, MAX(change) AS steepest
FROM (SELECT time, "2m_temperature" - LAG("2m_temperature") OVER (PARTITION BY latitude, longitude ORDER BY time) AS change
      FROM era5.surface WHERE latitude BETWEEN 25 AND 50 AND longitude BETWEEN 235 AND 295)
GROUP BY time ORDER BY time;

-- name: median_map
SELECT latitude, longitude, MEDIAN("2m_temperature") AS t
FROM era5.surface WHERE latitude BETWEEN 25 AND 70 AND longitude BETWEEN 190 AND 310 GROUP BY 1, 2;

-- name: shifted_join
SELECT a.time, AVG(ABS(b."2m_temperature" - a."2m_temperature")) AS change
FROM era5.surface a JOIN era5.surface b
  ON b.time = a.time + INTERVAL 3 HOUR AND b.latitude = a.latitude AND b.longitude = a.longitude
WHERE a.latitude BETWEEN 30 AND 60
GROUP BY a.time ORDER BY a.time;

-- name: land_mean
WITH land AS (
  SELECT latitude, longitude FROM era5.surface WHERE time = TIMESTAMP '2020-01-01' AND sea_surface_temperature IS NULL)
SELECT time, AVG("2m_temperature") AS t FROM era5.surface JOIN land USING (latitude, longitude)
GROUP BY time ORDER BY time;

-- name: many_points
SELECT id, AVG("2m_temperature") AS t FROM era5.surface JOIN points USING (latitude, longitude)
GROUP BY id ORDER BY id;
