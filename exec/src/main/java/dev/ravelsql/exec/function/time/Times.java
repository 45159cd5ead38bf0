package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.Primitive.DATE;
import static dev.ravelsql.core.type.Primitive.VARCHAR;
import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;
import static dev.ravelsql.exec.function.Declaration.declare;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.time.DatePart;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Declaration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** The functions of dates, timestamps and intervals. Each works in the calendar of its argument. */
public final class Times {
    private static final String TIME = "TIMESTAMP '2020-02-15 05:30:00'";

    private Times() {}

    public static List<Declaration<ScalarFunction>> all() {
        return Stream.of(general(), Zones.all(), shorthands(), intervals())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Declaration<ScalarFunction>> general() {
        return List.of(
                declare(
                        "date_part, datepart",
                        "date_part(part, time) or extract(part FROM time)",
                        "A part of a time or an interval. Each function from `millennium` to `julian` names a part.",
                        "date_part('month', " + TIME + ")",
                        call -> Parts.named(call, 2, Parts::extract)),
                declare(
                        "date_trunc, datetrunc",
                        "date_trunc(part, time)",
                        "Rounds a time or an interval down to a part.",
                        "date_trunc('month', " + TIME + ")",
                        call -> Parts.named(call, 2, Parts::truncate)),
                declare(
                        "date_diff, datediff",
                        "date_diff(part, start, end)",
                        "How many boundaries of a part lie between two times; for weeks, how many whole ones.",
                        "date_diff('year', DATE '2019-12-31', DATE '2020-01-01')",
                        call -> Parts.named(call, 3, Parts::difference)),
                declare(
                        "time_bucket",
                        "time_bucket(width, time[, origin]) or time_bucket(width, time, offset) or time_bucket(width, instant, zone)",
                        "The start of the bucket that holds a time. The origin is 2000-01-03, or 2000-01-01 for months. With a zone, days and months are local ones.",
                        "time_bucket(INTERVAL 3 HOUR, " + TIME + ")",
                        Buckets::bind),
                declare(
                        "last_day",
                        "last_day(time)",
                        "The last day of the month: a DATE, or midnight in a calendar that is not Gregorian.",
                        "last_day(" + TIME + ")",
                        Times::lastDay),
                declare(
                        "monthname",
                        "monthname(time)",
                        "The month's name in English.",
                        "monthname(" + TIME + ")",
                        call -> text(call.expect(1), 0, TimeFormat::month)),
                declare(
                        "dayname",
                        "dayname(time)",
                        "The weekday's name in English.",
                        "dayname(" + TIME + ")",
                        call -> text(call.expect(1), 0, TimeFormat::weekday)),
                declare(
                        "strftime",
                        "strftime(time, format)",
                        "A time as text, by a format such as `%Y-%m-%d %H:%M:%S`.",
                        "strftime(" + TIME + ", '%d %b %Y')",
                        Times::write),
                declare(
                        "strptime",
                        "strptime(text, format[, calendar])",
                        "Reads a time by a format.",
                        "strptime('15/02/2020', '%d/%m/%Y')",
                        call -> read(call, false)),
                declare(
                        "try_strptime",
                        "try_strptime(text, format[, calendar])",
                        "As strptime, but NULL for text that does not fit.",
                        "try_strptime('soon', '%Y')",
                        call -> read(call, true)),
                declare(
                        "make_date",
                        "make_date(year, month, day)",
                        "A date from its parts.",
                        "make_date(2020, 2, 15)",
                        Constructors::makeDate),
                declare(
                        "make_timestamp",
                        "make_timestamp(year, month, day, hour, minute, seconds[, calendar]) or make_timestamp(microseconds[, calendar])",
                        "A timestamp from its parts, or from microseconds since 1970.",
                        "make_timestamp(2000, 2, 30, 0, 0, 0, '360_day')",
                        Constructors::makeTimestamp),
                declare(
                        "to_timestamp",
                        "to_timestamp(seconds[, calendar])",
                        "An instant from seconds since 1970, or with a calendar, a timestamp in it.",
                        "to_timestamp(86400)",
                        Constructors::fromSeconds),
                declare(
                        "epoch_ms",
                        "epoch_ms(time) or epoch_ms(milliseconds[, calendar])",
                        "Milliseconds since 1970, or the timestamp that they give.",
                        "epoch_ms(" + TIME + ")",
                        call -> call.expect(1, 2).type(0) instanceof IntegerType
                                ? Constructors.fromCount(call, 1000)
                                : Constructors.toCount(call, 1000)),
                declare(
                        "epoch_us",
                        "epoch_us(time)",
                        "Microseconds since 1970.",
                        "epoch_us(" + TIME + ")",
                        call -> Constructors.toCount(call, 1)));
    }

    private static List<Declaration<ScalarFunction>> shorthands() {
        return List.of(
                part("millennium", "The millennium. The third began in 2001."),
                part("century", "The century. The 21st began in 2001."),
                part("decade", "The year divided by 10."),
                part("era", "1 from year 1 on, and 0 before."),
                part("year", "The year."),
                part("isoyear", "The year that the ISO week belongs to."),
                part("quarter", "The quarter, from 1 to 4."),
                part("month", "The month, from 1 to 12."),
                part("week, weekofyear", "The ISO week, from 1 to 53."),
                part("yearweek", "The ISO year times 100, plus the week."),
                part("day, dayofmonth", "The day of the month."),
                part("dayofyear", "The day of the year, from 1."),
                part("dayofweek, weekday", "From 0 for Sunday to 6 for Saturday."),
                part("isodow", "From 1 for Monday to 7 for Sunday."),
                part("hour", "The hour."),
                part("minute", "The minute."),
                part("second", "The whole seconds."),
                part("millisecond", "The milliseconds since the minute began."),
                part("microsecond", "The microseconds since the minute began."),
                part("epoch", "The seconds since 1970, or in an interval, as a DOUBLE."),
                part("julian", "The Julian day number, plus the part of the day since midnight."));
    }

    private static Declaration<ScalarFunction> part(String names, String summary) {
        String name = names.split(",", -1)[0];
        DatePart part = DatePart.named(name).orElseThrow();
        return declare(
                names, name + "(time)", summary, name + "(" + TIME + ")", call -> Parts.extract(call.expect(1), part));
    }

    private static List<Declaration<ScalarFunction>> intervals() {
        return Stream.of(
                        "millennia",
                        "centuries",
                        "decades",
                        "years",
                        "quarters",
                        "months",
                        "weeks",
                        "days",
                        "hours",
                        "minutes",
                        "seconds",
                        "milliseconds",
                        "microseconds")
                .map(Times::interval)
                .toList();
    }

    private static Declaration<ScalarFunction> interval(String units) {
        DatePart unit = DatePart.named(units).orElseThrow();
        String name = "to_" + units;
        return declare(
                name,
                name + (unit.micros() > 0 ? "(number)" : "(integer)"),
                "An interval of " + units + ".",
                name + "(3)",
                call -> Constructors.interval(call, unit));
    }

    private static ScalarFunction lastDay(Call call) {
        TimestampType type = call.expect(1).timestamp(0);
        DataType result = type.calendar().isGregorian() ? DATE : type;
        return call.returning(
                result,
                Parts.withFields(result, type, (lane, fields) -> {
                    fields.moveTo(lane.integer(0));
                    lane.setLong(lane.multiply(fields.lastDayOfMonth(), result == DATE ? 1 : MICROS_PER_DAY));
                }),
                type);
    }

    private static ScalarFunction write(Call call) {
        int time = call.expect(2).type(1).isTime() ? 1 : 0;
        TimeFormat format = TimeFormat.of(call.constantText(1 - time, "format").orElse(""), false);
        return text(call, time, format::write);
    }

    /** Text made from the argument at {@code time}. Any other argument is text too. */
    private static ScalarFunction text(Call call, int time, Function<TimeFields, String> writer) {
        TimestampType type = call.timestamp(time);
        DataType[] parameters = call.optional(1, VARCHAR, VARCHAR);
        parameters[time] = type;
        return call.returning(
                VARCHAR,
                Parts.withFields(VARCHAR, type, (lane, fields) -> {
                    fields.moveTo(lane.integer(time));
                    lane.setString(writer.apply(fields));
                }),
                parameters);
    }

    private static ScalarFunction read(Call call, boolean orNull) {
        String source = call.expect(2, 3).constantText(1, "format").orElse("");
        TimeFormat format = TimeFormat.of(source, true);
        TimestampType type = Constructors.calendarAt(call, 2);
        return call.byLane(
                type,
                lane -> {
                    String text = lane.string(0);
                    OptionalLong time = TimeReader.read(format, type.calendar(), text);
                    if (time.isPresent()) {
                        lane.setLong(time.getAsLong());
                    } else if (orNull) {
                        lane.setNull();
                    } else {
                        lane.fail(
                                ErrorCode.CONVERSION_ERROR,
                                () -> "%s is not a %s in the format %s."
                                        .formatted(ValueText.quote(text), type, ValueText.quote(source)));
                    }
                },
                call.optional(2, VARCHAR, VARCHAR, VARCHAR));
    }
}
