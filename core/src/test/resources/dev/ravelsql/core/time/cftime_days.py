"""Writes the expected values of CalendarTest: python3 cftime_days.py > cftime-days.csv"""
import datetime
import random
import warnings

import cftime

warnings.simplefilter("ignore", cftime.CFWarning)
random.seed(1)
print(f"# From cftime {cftime.__version__}: calendar, day number, year, month, day, day of year, ISO weekday")
for calendar in "proleptic_gregorian standard julian noleap all_leap 360_day".split():
    def date(*parts):
        return cftime.datetime(*parts, calendar=calendar, has_year_zero=True)

    # Ravel numbers Julian days from the Gregorian 1970-01-01.
    zero = date(1969, 12, 19) if calendar == "julian" else date(1970, 1, 1)
    edges = [date(year, 3, 1) for year in (0, 1500, 1900, 2000)] + [date(1582, 10, 15), date(1583, 1, 1)]
    numbers = [(edge - zero).days - back for edge in edges for back in (0, 1)]
    for number in numbers + [0] + [random.randint(-1_000_000, 1_000_000) for _ in range(12)]:
        day = zero + datetime.timedelta(number)
        of_year = (day - date(day.year, 1, 1)).days + 1
        print(calendar, number, day.year, day.month, day.day, of_year, day.dayofwk + 1, sep=",")
