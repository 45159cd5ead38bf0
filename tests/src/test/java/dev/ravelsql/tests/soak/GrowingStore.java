package dev.ravelsql.tests.soak;

import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.testservers.Call;
import dev.ravelsql.testservers.FileServer;
import dev.ravelsql.testservers.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A store that a writer keeps changing, on disk and behind a faulty server. Each edition appends a step to v(t, y, x),
 * whose values follow a formula, and rewrites w(y, x) to hold the number of steps.
 */
final class GrowingStore implements AutoCloseable {
    static final int SIDE = 96;
    static final int FIRST_STEPS = 16;

    private final Path store;
    private final Path staging;
    private final FileServer server;
    /** The server takes a file's bytes and its ETag in two steps, which a writer must not come between. */
    private final ReentrantReadWriteLock files = new ReentrantReadWriteLock();

    private final LongAdder faults = new LongAdder();
    private volatile int begun = FIRST_STEPS;
    private volatile int published = FIRST_STEPS;

    GrowingStore(Path folder) throws IOException {
        store = ZarrWriter.age(ZarrWriter.write(folder.resolve("store.zarr"), variables(FIRST_STEPS), Map.of()));
        staging = folder.resolve("staging");
        server = new FileServer(store);
        server.answer(this::answer);
    }

    static int value(long t, long y, long x) {
        return (int) ((t * 37 + y * 11 + x * 3) % 1000);
    }

    String path() {
        return store.toString();
    }

    String url() {
        return server.url();
    }

    /** A query that starts now must see at least this many steps. */
    int published() {
        return published;
    }

    /** A query that has ended can have seen no more steps than this. */
    int begun() {
        return begun;
    }

    long faults() {
        return faults.sum();
    }

    void append() throws IOException {
        int steps = published + 1;
        begun = steps;
        List<Variable> variables = variables(steps);
        ZarrWriter.writeMetadata(staging, variables, Map.of());
        List<Path> changed = List.of(
                ZarrWriter.writeChunk(staging, variables.getFirst(), 2L * steps - 2),
                ZarrWriter.writeChunk(staging, variables.getFirst(), 2L * steps - 1),
                ZarrWriter.writeChunk(staging, variables.getLast(), 0),
                staging.resolve("v/.zarray"),
                staging.resolve(".zmetadata"));
        ZarrWriter.age(staging);
        files.writeLock().lock();
        try {
            for (Path file : changed) {
                Files.move(file, store.resolve(staging.relativize(file)), StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            files.writeLock().unlock();
        }
        published = steps;
        server.clearLog();
    }

    private Reply answer(Call call) {
        int dice = ThreadLocalRandom.current().nextInt(200);
        if (dice < 4) {
            faults.increment();
        }
        return switch (dice) {
            case 0 -> Reply.of(503);
            case 1 -> Reply.of(call.key().contains(".z") ? 500 : 400);
            case 2 -> file(call).sent(Reply.Delivery.CUT);
            case 3 -> {
                LockSupport.parkNanos(300_000_000);
                yield file(call);
            }
            default -> file(call);
        };
    }

    private Reply file(Call call) {
        files.readLock().lock();
        try {
            return server.file(call);
        } finally {
            files.readLock().unlock();
        }
    }

    private static List<Variable> variables(int steps) {
        Dimension y = new Dimension("y", SIDE);
        Dimension x = new Dimension("x", SIDE);
        return List.of(
                Variable.of(
                                "v",
                                Encoding.FLOAT32,
                                List.of(new Dimension("t", steps), y, x),
                                cell -> value(cell / SIDE / SIDE, cell / SIDE % SIDE, cell % SIDE))
                        .chunked(List.of(1, SIDE / 2, SIDE)),
                Variable.of("w", Encoding.FLOAT32, List.of(y, x), _ -> steps));
    }

    @Override
    public void close() {
        server.close();
    }
}
