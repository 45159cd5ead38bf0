package dev.ravelsql.engine;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.spi.Options;
import dev.ravelsql.engine.statement.Failures;
import dev.ravelsql.engine.statement.Scope;
import dev.ravelsql.engine.statement.Services;
import dev.ravelsql.engine.statement.StatementRunner;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An embedded SQL engine over array data. Keep one for the life of the program, and use it from any number of threads.
 *
 * {@snippet :
 * try (Engine engine = Engine.create()) {
 *     engine.attach("era5", "data/era5.zarr");
 *     try (Result result = engine.query("SELECT time, t2m FROM era5 WHERE latitude = ?", 51.5)) {
 *         for (Row row : result) {
 *             use(row.getInstant("time"), row.getDouble("t2m"));
 *         }
 *     }
 * }
 * }
 *
 * <p>Every failure is a {@link RavelException} with a stable code.
 */
public final class Engine implements AutoCloseable {
    private final Services services;

    private Engine(Services services) {
        this.services = services;
    }

    /** Starts an engine with nothing attached. If the JVM lacks a flag that Ravel needs, the error names it. */
    public static Engine create() {
        JvmCheck.forEngine();
        return new Engine(Failures.guard(Services::new));
    }

    /** Makes the dataset at a path or URL available under a name. Only its metadata is read. */
    public void attach(String name, String location) {
        attach(name, location, Map.of());
    }

    /**
     * Attaches a dataset with options.
     *
     * @param options those of {@code ATTACH}, such as {@code group} or credentials, in any letter case
     */
    public void attach(String name, String location, Map<String, String> options) {
        requireNonNull(name, "name");
        requireNonNull(location, "location");
        Options copy = new Options(options);
        withScope(
                scope -> services.attachments().attach(Optional.of(name), location, copy, List.of(), scope.context()));
    }

    /** Checks an attached dataset for changes now, whatever its {@code REVALIDATE} option says. */
    public void refresh(String name) {
        requireNonNull(name, "name");
        withScope(scope -> scope.catalog().refresh(name));
    }

    /**
     * Runs one statement. A query is planned here and computed as its result is read, so reading can fail too. A
     * statement without rows, such as {@code SET}, has taken effect on return, and its result has no columns.
     *
     * @param parameters a value for each {@code ?} or {@code $n}: null, a {@link Boolean}, a boxed number (NaN is
     *     NULL), {@link BigDecimal}, {@link BigInteger}, text, or a date, time, duration or period of {@code java.time}.
     *     A time with a zone becomes UTC, and parts of a microsecond are dropped.
     */
    public Result query(String sql, @Nullable Object @Nullable ... parameters) {
        requireNonNull(sql, "sql");
        // Java passes the bare null of query(sql, null) as the array itself.
        List<@Nullable Object> values = Arrays.asList(parameters == null ? new Object[1] : parameters);
        Scope scope = services.openScope();
        return new Result(
                scope, scope.run(() -> new StatementRunner(services, scope).run(sql, values)), services.pool());
    }

    /** The off-heap bytes that queries and Arrow batches hold now: zero when every result is closed. */
    public long bytesInUse() {
        return services.pool().get().bytesInUse();
    }

    /**
     * Cancels running queries, waits for them to stop, and frees their memory. Reading their results throws from then
     * on. An Arrow batch that is loaded stays readable until its result is closed.
     */
    @Override
    public void close() {
        services.close();
    }

    private void withScope(Consumer<Scope> action) {
        try (Scope scope = services.openScope()) {
            scope.run(() -> {
                action.accept(scope);
                return scope;
            });
        }
    }
}
