-- Questions about NOAA's ocean climatology. From the repository's root: ./ravel -f examples/ocean.sql

-- The store holds arrays over two sets of dimensions, so it is two tables.
ATTACH 'examples/ocean_climate.zarr' AS ocean (TABLES (climate (month, lat, lon), relief (lat, lon)));

DESCRIBE ocean.climate;

-- How warm is the North Atlantic through the year? (A plain mean over cells, in °C.)
SELECT month, round(avg(sst), 4) AS north_atlantic_sst
FROM ocean.climate
WHERE lat BETWEEN 30 AND 60 AND lon BETWEEN -70 AND -10
GROUP BY month
ORDER BY month;

-- Where is July windiest, among latitudes with at least 50 observed cells?
SELECT lat, round(avg(wind_speed), 4) AS july_wind
FROM ocean.climate
WHERE month = 7
GROUP BY lat
HAVING count(wind_speed) >= 50
ORDER BY july_wind DESC
LIMIT 3;

-- In January, is the sea warmer over deep water than over shelves and coasts?
SELECT elevation < -200 AS deep, count(sst) AS cells, round(avg(sst), 4) AS january_sst
FROM ocean.climate JOIN ocean.relief USING (lat, lon)
WHERE month = 1
GROUP BY deep
ORDER BY deep DESC;

-- What share of the Earth lies below sea level? Cells shrink toward the poles, so weigh them by latitude.
SELECT round(100 * sum(cos(radians(lat))) FILTER (WHERE elevation < 0) / sum(cos(radians(lat))), 1) AS percent_below_sea_level
FROM ocean.relief;
