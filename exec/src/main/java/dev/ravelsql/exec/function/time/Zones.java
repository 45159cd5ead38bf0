package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;
import static dev.ravelsql.core.type.TimestampType.WITH_TIME_ZONE;
import static dev.ravelsql.exec.function.Declaration.declare;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Declaration;
import dev.ravelsql.exec.function.Lane;
import dev.ravelsql.exec.function.Runs;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Moves between instants and what the clocks of a time zone read, by the rules that the JDK carries. */
final class Zones {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private Zones() {}

    /** Apart, so that the zones are loaded only by a query that names one. */
    private static final class Known {
        private static final NavigableSet<String> NAMES = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

        static {
            NAMES.addAll(ZoneId.getAvailableZoneIds());
            NAMES.addAll(ZoneId.SHORT_IDS.keySet());
        }

        static Optional<ZoneRules> rules(String name) {
            return Optional.ofNullable(NAMES.ceiling(name))
                    .filter(name::equalsIgnoreCase)
                    .map(id -> ZoneId.of(id, ZoneId.SHORT_IDS).getRules());
        }
    }

    static List<Declaration<ScalarFunction>> all() {
        return List.of(
                declare(
                        "timezone",
                        "time AT TIME ZONE zone or timezone(zone, time)",
                        "Of a TIMESTAMP, the instant at which the zone's clocks read it; of an instant, the TIMESTAMP that they read."
                                + " A time that the clocks skip moves forward, and one that they repeat is the later."
                                + " To group times in UTC by local days, which may have 23 or 25 hours, write"
                                + " `date_trunc('day', time AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York')`.",
                        "timezone('Europe/Berlin', TIMESTAMP '2020-02-15 05:30:00')",
                        Zones::convert),
                declare(
                        "now, current_timestamp",
                        "now() or current_timestamp",
                        "The instant at which the statement began.",
                        "now()",
                        call -> call.returning(WITH_TIME_ZONE, Runs.constant(WITH_TIME_ZONE, Value.of(now(call))))),
                declare(
                        "today, current_date",
                        "today() or current_date",
                        "The date in UTC on which the statement began.",
                        "today()",
                        call -> call.returning(
                                Primitive.DATE,
                                Runs.constant(Primitive.DATE, Value.of(Math.floorDiv(now(call), MICROS_PER_DAY))))));
    }

    private static long now(Call call) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, call.clock().instant());
    }

    private static ScalarFunction convert(Call call) {
        if (call.expect(2).type(0) != Primitive.VARCHAR && !call.isUntyped(0)) {
            throw call.mismatch();
        }
        TimestampType given = requireRealTime(call, 1);
        // As in DuckDB, bare text is taken as an instant.
        if (!call.isUntyped(1) && !given.zoned()) {
            return call.bound(
                    List.of(Primitive.VARCHAR, given),
                    WITH_TIME_ZONE,
                    body(WITH_TIME_ZONE, 0, (lane, zone) -> lane.setLong(toInstant(lane, zone, lane.integer(1)))));
        }
        return call.bound(
                List.of(Primitive.VARCHAR, WITH_TIME_ZONE),
                TimestampType.TIMESTAMP,
                body(TimestampType.TIMESTAMP, 0, (lane, zone) -> lane.setLong(toLocal(lane, zone, lane.integer(1)))));
    }

    static TimestampType requireRealTime(Call call, int index) {
        TimestampType type = call.timestamp(index);
        if (!type.calendar().isGregorian()) {
            throw new RavelException(
                    ErrorCode.TYPE_MISMATCH, "A " + type + " has no time zones: they follow the Gregorian calendar.");
        }
        return type;
    }

    /** A body whose function is given the zone that an argument names. */
    static ScalarFunction.Body body(DataType result, int argument, BiConsumer<Lane, ZoneRules> function) {
        return run -> {
            Map<String, Optional<ZoneRules>> met = new HashMap<>();
            return Lane.strict(result, lane -> {
                        String name = lane.string(argument);
                        met.computeIfAbsent(name, Known::rules)
                                .ifPresentOrElse(
                                        zone -> function.accept(lane, zone),
                                        () -> lane.fail(
                                                ErrorCode.INVALID_ARGUMENT,
                                                () -> "There is no time zone " + ValueText.quote(name) + "."
                                                        + Names.suggestion(name, Known.NAMES)));
                    })
                    .apply(run);
        };
    }

    static long toLocal(Lane lane, ZoneRules zone, long instant) {
        ZoneOffset offset = zone.getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, MICROS_PER_SECOND)));
        return lane.add(instant, offset.getTotalSeconds() * MICROS_PER_SECOND);
    }

    static long toInstant(Lane lane, ZoneRules zone, long local) {
        LocalDateTime clock = LocalDateTime.ofEpochSecond(Math.floorDiv(local, MICROS_PER_SECOND), 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = zone.getTransition(clock);
        ZoneOffset offset = change != null && change.isOverlap() ? change.getOffsetAfter() : zone.getOffset(clock);
        return lane.subtract(local, offset.getTotalSeconds() * MICROS_PER_SECOND);
    }
}
