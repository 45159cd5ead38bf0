package dev.ravelsql.storage.zarr.chunk;

import static dev.ravelsql.storage.zarr.chunk.TestArrays.box;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.spi.Options;
import dev.ravelsql.io.ObjectStore;
import dev.ravelsql.storage.zarr.fuzz.MemoryStore;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import dev.ravelsql.testservers.FileServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What reading a part costs, in bytes and in requests. */
class PartialReadsTest extends ChunkTestBase {
    private static final int BLOCK = 512 << 10;
    private static final Encoding BLOSC = Encoding.RAW.blosc(4, BLOCK / 4, true, true);

    /** Eight blocks. */
    private static final int[] SHAPE = {1024, 1024};

    private static final int[] VALUES = TestArrays.noisy(1024 * 1024, 1);
    private static final byte[] COMPRESSED = BLOSC.encode(VALUES, SHAPE);
    private static final ArrayMetadata METADATA = TestArrays.metadata(TestArrays.INT32, SHAPE, SHAPE, BLOSC.json());

    private FileServer server;
    private ObjectStore remote;

    @BeforeEach
    void serve() throws IOException {
        server = new FileServer(root);
        remote = storage.open(server.url(), Options.NONE);
        put("a/0.0", COMPRESSED);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aPointTakesOneBlockAndDecodesItOnlyThatFar() {
        assertReads(METADATA, folder, box(129, 130, 7, 8));
        assertThat(context.counters().bytesFetched()).isLessThan(COMPRESSED.length / 7);
        assertThat(context.counters().bytesDecoded()).isEqualTo(4 * (1024 + 8));
    }

    @Test
    void aScanDecodesEachBlockOnceInLittleMemory() {
        assertReads(METADATA, folder, box(0, 1024, 0, 1024));
        assertThat(context.counters().bytesDecoded()).isEqualTo(8 * BLOCK);
        assertThat(memory.peakBytes()).isLessThan(3 * BLOCK);
    }

    @Test
    void aTransposedReadDecodesEachBlockOnce() {
        StoredArray array = new StoredArray(METADATA, folder, 1, 0);
        Selection cells = box(0, 1024, 128, 384);
        try (StoredReader reader = array.reader(cells, context)) {
            assertThat(TestArrays.read(reader, cells, 16_384, memory))
                    .isEqualTo(TestArrays.pick(VALUES, SHAPE, cells, 1, 0));
        }
        assertThat(context.counters().bytesDecoded()).isEqualTo(2 * BLOCK);
        assertThat(array.isSplittable()).isFalse();
        assertThat(TestArrays.array(METADATA, folder).isSplittable()).isTrue();
    }

    @Test
    void aRemotePointTakesTwoRequestsAndBothAreMadeByOpen() {
        Selection point = box(600, 601, 7, 8);
        try (StoredReader reader = TestArrays.array(METADATA, remote).reader(point, context);
                StoredChunk chunk = reader.open(point).orElseThrow();
                Scratch scratch = new Scratch(memory)) {
            assertThat(server.calls()).hasSize(2);
            assertThat(context.counters().bytesDecoded()).isZero();
            assertThat(chunk.read(point, scratch).toArray(JAVA_INT)).containsExactly(VALUES[600 * 1024 + 7]);
        }
        assertThat(server.calls()).hasSize(2);
        assertThat(server.bytesSent()).isLessThan(COMPRESSED.length / 7);
    }

    @Test
    void neighbouringBlocksShareARequest() {
        assertReads(METADATA, remote, box(256, 768, 0, 3));
        assertThat(server.calls()).hasSize(2);
        assertThat(server.bytesSent()).isLessThan(COMPRESSED.length * 5L / 9);
    }

    @Test
    void aChunkWhoseEveryBlockIsNeededTakesOneRequest() {
        assertReads(METADATA, remote, box(0, 1024, 5, 6));
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void anAbsentChunkTakesOneRequest() throws IOException {
        Files.delete(root.resolve("a/0.0"));
        assertThat(read(METADATA, remote, box(0, 1, 0, 1))).containsExactly(0);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void anUncompressedChunkIsReadByRanges() {
        put("a/0.0", Encoding.RAW.encode(VALUES));
        ArrayMetadata raw = TestArrays.metadata(TestArrays.INT32, SHAPE, SHAPE, Encoding.RAW.json());
        assertReads(raw, folder, box(500, 502, 0, 1024));
        assertThat(context.counters().bytesFetched()).isLessThan(16_384);
        assertReads(raw, remote, box(500, 502, 0, 1024));
        assertThat(server.calls()).hasSize(1);
        assertThat(server.bytesSent()).isEqualTo(8192);

        put("a/0.0", Arrays.copyOf(Encoding.RAW.encode(VALUES), 3_000_000));
        for (ObjectStore store : List.of(folder, remote)) {
            assertFails(() -> read(raw, store, box(500, 502, 0, 1024)), ErrorCode.CORRUPT_DATA, "a/0.0");
            assertFails(() -> read(raw, store, box(1000, 1001, 0, 1)), ErrorCode.CORRUPT_DATA, "0.0");
        }
    }

    @Test
    void aShardsIndexIsReadOnceAndItsWantedChunksInOneRequest() {
        ArrayMetadata sharded = write(VALUES, SHAPE, SHAPE, Encoding.RAW.sharded(false, 64, 64));
        Selection row = box(70, 71, 0, 512);
        StoredArray array = TestArrays.array(sharded, remote);
        try (StoredReader reader = array.reader(row, context)) {
            TestArrays.byChunk(row, array).parallelStream()
                    .forEach(cells -> assertThat(TestArrays.read(reader, cells, 64, memory))
                            .isEqualTo(TestArrays.pick(VALUES, SHAPE, cells, 0, 1)));
        }
        assertThat(server.calls()).hasSize(2);
        assertThat(server.bytesSent()).isEqualTo(256 * 16 + 4 + 8 * 64 * 64 * 4);
    }

    @Test
    void aScanOfManyShardsHoldsLittle() throws IOException {
        int[] shape = {256, 4096};
        pool.setLimit(2 << 20);
        StoredArray array = TestArrays.array(
                write(VALUES, shape, new int[] {256, 32}, Encoding.RAW.sharded(true, 32, 32)),
                new MemoryStore(objects(), true));
        Selection all = box(0, 256, 0, 4096);
        try (StoredReader reader = array.reader(all, context)) {
            for (Selection cells : TestArrays.byChunk(all, array)) {
                assertThat(TestArrays.read(reader, cells, 1024, memory))
                        .isEqualTo(TestArrays.pick(VALUES, shape, cells, 0, 1));
            }
        }
        assertThat(memory.peakBytes()).isLessThan(256 << 10);
        assertThat(context.counters().bytesFetched()).isLessThan(9 << 20);
    }

    @Test
    void aDamagedIndexIsRefused() throws IOException {
        int[] shape = {2, 2};
        ArrayMetadata sharded = write(new int[] {1, 2, 3, 4}, shape, shape, Encoding.RAW.sharded(false, 1, 2));
        byte[] shard = Files.readAllBytes(root.resolve("a/0.0"));
        put("a/0.0", Arrays.copyOfRange(shard, 4, shard.length));
        assertFails(() -> read(sharded, remote, box(0, 1, 0, 1)), ErrorCode.CORRUPT_DATA, "a/0.0", "outside its data");
        shard[16] ^= 8;
        put("a/0.0", shard);
        assertFails(() -> read(sharded, remote, box(0, 1, 0, 1)), ErrorCode.CORRUPT_DATA, "a/0.0", "checksum");
        put("a/0.0", new byte[0]);
        assertFails(() -> read(sharded, folder, box(0, 1, 0, 1)), ErrorCode.CORRUPT_DATA, "0.0", "too short");
    }

    @Test
    void aChunkReplacedWhileItIsOpenedIsReadAgain() {
        int[] newer = TestArrays.noisy(VALUES.length, 2);
        byte[] replacement = BLOSC.encode(newer, SHAPE);
        server.answer(call -> {
            if (server.calls().size() == 2) {
                replace(replacement);
            }
            return server.file(call);
        });
        try (StoredReader reader = TestArrays.array(METADATA, remote).reader(box(0, 1024, 0, 1024), context)) {
            assertThat(TestArrays.read(reader, box(0, 1, 0, 2), 2, memory)).containsExactly(newer[0], newer[1]);
        }
    }

    @Test
    void partsOfAChunkNeverMixVersions() {
        byte[] replacement = BLOSC.encode(TestArrays.noisy(VALUES.length, 2), SHAPE);
        for (ObjectStore store : List.of(folder, remote)) {
            put("a/0.0", COMPRESSED);
            try (StoredReader reader = TestArrays.array(METADATA, store).reader(box(0, 1024, 0, 1024), context)) {
                assertThat(TestArrays.read(reader, box(0, 1, 0, 1), 1, memory)).containsExactly(VALUES[0]);
                replace(replacement);
                assertFails(() -> reader.open(box(900, 901, 0, 1)), ErrorCode.SOURCE_CHANGED, "0.0");
            }
        }
    }

    @Test
    void aShardThatIsOpenedAgainMustNotHaveChanged() throws IOException {
        int[] shape = {2, 100};
        ArrayMetadata sharded = write(VALUES, shape, new int[] {2, 1}, Encoding.RAW.sharded(false, 1, 1));
        Files.setLastModifiedTime(root.resolve("a/0.0"), FileTime.fromMillis(1));
        try (StoredReader reader = TestArrays.array(sharded, folder).reader(box(0, 2, 0, 100), context)) {
            // More shards than stay open.
            for (int column = 0; column < 100; column++) {
                assertThat(TestArrays.read(reader, box(0, 1, column, column + 1), 1, memory))
                        .containsExactly(VALUES[column]);
            }
            replace(Files.readAllBytes(root.resolve("a/0.1")));
            assertFails(() -> reader.open(box(1, 2, 0, 1)), ErrorCode.SOURCE_CHANGED, "0.0");
        }
    }

    /** With a time of its own, however coarse the file system's clock is. */
    private void replace(byte[] chunk) {
        put("a/0.0", chunk);
        try {
            Files.setLastModifiedTime(root.resolve("a/0.0"), FileTime.fromMillis(86_400_000));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void assertReads(ArrayMetadata metadata, ObjectStore store, Selection cells) {
        assertThat(read(metadata, store, cells)).isEqualTo(TestArrays.pick(VALUES, SHAPE, cells, 0, 1));
    }
}
