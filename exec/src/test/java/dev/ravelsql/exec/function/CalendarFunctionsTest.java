package dev.ravelsql.exec.function;

import static dev.ravelsql.core.type.Primitive.DATE;
import static dev.ravelsql.core.type.Primitive.INTERVAL;
import static dev.ravelsql.core.type.TimestampType.TIMESTAMP;
import static dev.ravelsql.exec.function.Calls.call;
import static dev.ravelsql.exec.function.Operand.column;
import static dev.ravelsql.exec.function.Operand.integer;
import static dev.ravelsql.exec.function.Operand.literal;
import static dev.ravelsql.exec.function.Operand.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.TimestampType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarFunctionsTest {
    private static final TimestampType DAY_360 = new TimestampType(Calendar.DAY_360);
    private static final TimestampType STANDARD = new TimestampType(Calendar.STANDARD);

    @ParameterizedTest
    @CsvSource({
        "PROLEPTIC_GREGORIAN, 1900, 28, 365",
        "STANDARD,            1500, 29, 366",
        "STANDARD,            1582, 28, 355",
        "JULIAN,              1900, 29, 366",
        "NO_LEAP,             2000, 28, 365",
        "ALL_LEAP,            2001, 29, 366",
        "DAY_360,             2000, 30, 360"
    })
    void februaryAndTheYearHaveTheirOwnLengths(Calendar calendar, int year, int february, int days) {
        TimestampType type = new TimestampType(calendar);
        String last = year + "-02-" + february + " 06:00:00";
        Operand time = column(type, last);
        Operand newYear = column(type, year + "-01-01");
        Operand nextYear = column(type, (year + 1) + "-01-01");
        Operand name = text(calendar.cfName());

        assertThat(call("+", time, literal(INTERVAL, "1 day"))).containsExactly(year + "-03-01 06:00:00");
        assertThat(call("-", column(type, year + "-03-30 06:00:00"), literal(INTERVAL, "1 month")))
                .containsExactly(last);
        assertThat(call("-", nextYear, newYear)).containsExactly(days + " days");
        assertThat(call("date_diff", text("day"), newYear, nextYear)).containsExactly("" + days);
        assertThat(call("date_diff", text("month"), time, nextYear)).containsExactly("11");
        assertThat(call("day", time)).containsExactly("" + february);
        assertThat(call("dayofyear", time)).containsExactly("" + (february + calendar.lastDayOfMonth(year, 1)));
        assertThat(call("date_trunc", text("month"), time)).containsExactly(year + "-02-01 00:00:00");
        assertThat(call("time_bucket", literal(INTERVAL, "3 months"), time)).containsExactly(year + "-01-01 00:00:00");
        assertThat(call("strftime", time, text("%d %b %Y"))).containsExactly(february + " Feb " + year);
        assertThat(call("strptime", text(last), text("%c"), name)).containsExactly(last);
        assertThat(call(
                        "make_timestamp",
                        integer(year),
                        integer(2),
                        column(IntegerType.INTEGER, "" + february, "" + (february + 1)),
                        integer(6),
                        integer(0),
                        integer(0),
                        name))
                .containsExactly(last, "!CONVERSION_ERROR");
    }

    @Test
    void theStandardCalendarSkipsTenDaysAndMeetsTimestamps() {
        Operand eve = column(STANDARD, "1582-10-04");
        assertThat(call("+", eve, literal(INTERVAL, "1 day"))).containsExactly("1582-10-15 00:00:00");
        assertThat(call("+", column(STANDARD, "1582-09-10"), literal(INTERVAL, "1 month")))
                .containsExactly("1582-10-04 00:00:00");
        assertThat(call("=", eve, column(TIMESTAMP, "1582-10-14"))).containsExactly("true");
    }

    @Test
    void aModelCalendarMeetsLiteralsButNoOtherCalendar() {
        Operand times = column(DAY_360, "2000-02-30", "2000-03-01");
        assertThat(call("=", times, text("2000-02-30"))).containsExactly("true", "false");
        assertThat(call("<", times, literal(DATE, "2000-03-01"))).containsExactly("true", "false");
        assertThat(call("last_day", times)).containsExactly("2000-02-30 00:00:00", "2000-03-30 00:00:00");
        assertThat(Calls.cast(times, DATE, false)).containsExactly("!CONVERSION_ERROR", "2000-03-01");
        for (DataType other : List.of(TIMESTAMP, STANDARD, DATE, new TimestampType(Calendar.NO_LEAP))) {
            assertThatThrownBy(() -> call("<", times, column(other, "2000-01-01")))
                    .hasMessageContaining("calendars differ");
        }
    }
}
