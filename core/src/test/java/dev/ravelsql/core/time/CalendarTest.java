package dev.ravelsql.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.EnumSource;

class CalendarTest {
    @ParameterizedTest
    @CsvFileSource(resources = "cftime-days.csv")
    void agreesWithCftime(String name, long number, int year, int month, int day, int dayOfYear, int dayOfWeek) {
        Calendar calendar = Calendar.fromCfName(name).orElseThrow();
        assertThat(calendar.date(number)).isEqualTo(new CalendarDate(year, month, day));
        assertThat(calendar.dayNumber(year, month, day)).isEqualTo(number);
        assertThat(calendar.dayOfYear(number)).isEqualTo(dayOfYear);
        assertThat(calendar.dayOfWeek(number)).isEqualTo(dayOfWeek);
    }

    @ParameterizedTest
    @EnumSource
    void numbersItsDatesWithoutGaps(Calendar calendar) {
        for (int first : new int[] {-5, 1578, 1896, 1968}) {
            long number = calendar.dayNumber(first, 1, 1);
            for (int slot = 0; slot < 10 * 12 * 31; slot++) {
                CalendarDate date = new CalendarDate(first + slot / (12 * 31), slot / 31 % 12 + 1, slot % 31 + 1);
                if (calendar.hasDate(date.year(), date.month(), date.day())) {
                    assertThat(calendar.date(number)).isEqualTo(date);
                    assertThat(calendar.dayNumber(date.year(), date.month(), date.day()))
                            .isEqualTo(number);
                    number++;
                }
            }
        }
    }
}
