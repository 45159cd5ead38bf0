package dev.ravelsql.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.testservers.Reply;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every kind of store promises. */
@ParameterizedClass
@EnumSource(StoreContractTest.Kind.class)
class StoreContractTest extends StoreFixture {
    enum Kind {
        FOLDER,
        HTTP,
        HTTP_WITHOUT_RANGES,
        HTTP_WITHOUT_RANGES_OR_LENGTHS,
        STORED_ZIP,
        DEFLATED_ZIP,
        REMOTE_ZIP,
        REMOTE_ZIP_WITHOUT_RANGES
    }

    private static final String KEY = "a b/c+d%20#?&=*~.0";

    private final Kind kind;
    private final byte[] data = noise(700_000, 1);
    private ObjectStore store;

    StoreContractTest(Kind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void openStore() {
        write(data);
        if (kind.name().contains("WITHOUT_RANGES")) {
            Reply.Delivery delivery = kind.name().endsWith("LENGTHS") ? Reply.Delivery.CHUNKED : Reply.Delivery.WHOLE;
            server.answer(call -> server.file(call.without("Range")).sent(delivery));
        }
        store = open(
                switch (kind) {
                    case FOLDER -> root.toString();
                    case HTTP, HTTP_WITHOUT_RANGES, HTTP_WITHOUT_RANGES_OR_LENGTHS -> server.url() + "/";
                    case STORED_ZIP, DEFLATED_ZIP -> root + "/store.zip";
                    case REMOTE_ZIP, REMOTE_ZIP_WITHOUT_RANGES -> server.url() + "/store.zip";
                });
    }

    private void write(byte[] bytes) {
        put(KEY, bytes);
        put("store.zip", Zips.of(kind == Kind.DEFLATED_ZIP ? ZipEntry.DEFLATED : ZipEntry.STORED, Map.of(KEY, bytes)));
    }

    @Test
    void readsWholeObjectsAndTheirEnds() {
        assertThat(readAll(store, KEY)).isEqualTo(data);
        assertThat(query.counters().bytesFetched()).isGreaterThanOrEqualTo(data.length);
        for (int length : new int[] {0, 1, 1000, data.length, data.length + 1}) {
            int expected = Math.min(length, data.length);
            try (ObjectHandle first = store.open(KEY, query);
                    ObjectHandle second = store.open(KEY, query)) {
                assertThat(bytes(first.readPrefix(length))).isEqualTo(Arrays.copyOf(data, expected));
                assertThat(bytes(second.readSuffix(length)))
                        .isEqualTo(Arrays.copyOfRange(data, data.length - expected, data.length));
                assertThat(List.of(first.size(), second.size())).containsOnly((long) data.length);
            }
        }
    }

    @Test
    void readsAnyRangesInAnyOrder() {
        Random random = new Random(2);
        for (int round = 0; round < 12; round++) {
            int longest = 1 << random.nextInt(18);
            List<ByteRange> ranges = Stream.generate(
                            () -> new ByteRange(random.nextInt(data.length - longest), random.nextInt(longest)))
                    .limit(1 + random.nextInt(12))
                    .toList();
            try (ObjectHandle handle = store.open(KEY, query);
                    Slices slices = handle.readRanges(ranges).orElseThrow()) {
                for (int i = 0; i < ranges.size(); i++) {
                    ByteRange range = ranges.get(i);
                    assertThat(slices.get(i).toArray(JAVA_BYTE))
                            .isEqualTo(Arrays.copyOfRange(data, (int) range.offset(), (int) range.end()));
                }
            }
        }
    }

    @Test
    void absenceIsAResult() {
        for (String key : List.of("nothing", KEY + "/below")) {
            assertThat(isAbsent(store, key)).isTrue();
            assertThat(store.state(key, query)).isEqualTo(new ObjectState.Absent());
            assertThat(store.read(key, Optional.empty(), NO_LIMIT, query)).isEqualTo(new Content.Absent());
            try (ObjectHandle handle = store.open(key, query)) {
                assertThat(handle.readRanges(List.of(new ByteRange(0, 1), new ByteRange(1 << 20, 1))))
                        .isEmpty();
                assertThat(handle.readSuffix(4)).isEmpty();
            }
        }
    }

    @Test
    void refusesAnObjectPastTheLimitAndARangePastTheEnd() {
        try (ObjectHandle handle = store.open(KEY, query)) {
            assertFails(ErrorCode.LIMIT_EXCEEDED, () -> handle.readAll(data.length - 1))
                    .hasMessageContaining(KEY);
            assertThat(bytes(handle.readAll(data.length))).isEqualTo(data);
        }
        assertFails(ErrorCode.CORRUPT_DATA, () -> read(store, KEY, data.length - 1, 2))
                .hasMessageContaining(KEY);
        assertFails(ErrorCode.CORRUPT_DATA, () -> read(store, KEY, data.length + 5, 2))
                .hasMessageContaining(KEY);
    }

    @Test
    void aRewriteShowsInTheNextQuery() {
        Optional<ObjectState.Version> before = Optional.of((ObjectState.Version) store.state(KEY, query));
        assertThat(store.read(KEY, before, NO_LIMIT, newQuery())).isEqualTo(new Content.Unchanged());
        assertThat(read(store, KEY, 0, 9)).isEqualTo(Arrays.copyOf(data, 9));

        byte[] next = noise(data.length, 3);
        write(next);
        query = newQuery();
        Content.Loaded loaded = (Content.Loaded) store.read(KEY, before, NO_LIMIT, query);
        assertThat(bytes(Optional.of(loaded.bytes()))).isEqualTo(next);
        assertThat(loaded.version()).isNotEqualTo(before).get().isEqualTo(store.state(KEY, query));
    }

    @Test
    void aHandleNeverMixesTwoVersions() {
        try (ObjectHandle handle = store.open(KEY, query)) {
            assertThat(bytes(handle.readPrefix(10))).isEqualTo(Arrays.copyOf(data, 10));
            write(noise(data.length, 3));
            if (kind == Kind.FOLDER || kind == Kind.HTTP) {
                assertFails(ErrorCode.SOURCE_CHANGED, () -> handle.read(new ByteRange(10, 10)));
            } else {
                assertThat(bytes(handle.read(new ByteRange(10, 10)))).isEqualTo(Arrays.copyOfRange(data, 10, 20));
            }
        }
    }

    @Test
    void noKeyLeavesTheRoot() {
        for (String key : List.of("..", "../x", "a/../../x", "/x", "a//b", "./x", "a\\..\\..\\x", "a\0")) {
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> readAll(store, key));
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> store.state(key, query));
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> store.list(key, query));
        }
    }

    @Test
    void anInterruptStopsOnlyItsOwnRead() {
        assertThat(readAll(store, KEY)).isEqualTo(data);
        query = newQuery();
        Thread.currentThread().interrupt();
        assertFails(ErrorCode.CANCELLED, () -> readAll(store, KEY));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(readAll(store, KEY)).isEqualTo(data);
    }
}
