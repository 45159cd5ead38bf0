package dev.ravelsql.storage.zarr.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.storage.zarr.fuzz.MemoryStore;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random layouts and selections, against picking the same cells out of the array that was written. */
class RandomSelectionsTest extends ChunkTestBase {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void givesTheCellsThatWereWritten(boolean remote) throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int rank = random.nextInt(4);
            int[] chunkShape = random.ints(rank, 1, rank == 1 ? 700 : rank == 2 ? 24 : 6)
                    .map(n -> 4 * n)
                    .toArray();
            int[] shape = Arrays.stream(chunkShape)
                    .map(length -> random.nextInt(1, 2 * length))
                    .toArray();
            int[] values = TestArrays.noisy(Encoding.cells(shape), seed);
            Arrays.fill(values, 0, random.nextInt(values.length), 0);
            ArrayMetadata metadata = write(values, shape, chunkShape, encoding(chunkShape, 2, random));
            Map<String, byte[]> objects = objects();
            int[] axes = random.nextBoolean() ? IntStream.range(0, rank).toArray() : permutation(rank, random);
            StoredArray array = new StoredArray(metadata, remote ? new MemoryStore(objects, true) : folder, axes);
            Selection wanted = new Selection(Arrays.stream(axes)
                    .mapToObj(axis -> positions(shape[axis], random))
                    .toList());
            try (StoredReader reader = array.reader(wanted, context)) {
                String name = "seed " + seed;
                long batch = 1L << random.nextInt(2, 15);
                TestArrays.byChunk(wanted, array).parallelStream()
                        .flatMap(cells -> TestArrays.batches(cells, 1000).stream())
                        .forEach(part -> assertThat(TestArrays.read(reader, part, batch, memory))
                                .as(name)
                                .isEqualTo(TestArrays.pick(values, shape, part, axes)));
            }
            for (String key : objects.keySet()) {
                Files.delete(root.resolve(key));
            }
        }
    }

    private static Encoding encoding(int[] shape, int mostShards, Random random) {
        int[] order = random.nextInt(3) == 0 ? permutation(shape.length, random) : null;
        int[] moved = order == null
                ? shape
                : Arrays.stream(order).map(axis -> shape[axis]).toArray();
        Encoding encoding;
        boolean sharded = mostShards > 0 && random.nextInt(3) == 0;
        if (sharded) {
            int[] inner = Arrays.stream(moved)
                    .map(length -> length / random.nextInt(1, 3))
                    .toArray();
            encoding = encoding(inner, mostShards - 1, random).sharded(random.nextBoolean(), inner);
        } else {
            encoding = Encoding.bytes(random.nextInt(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        }
        if (random.nextInt(4) < (sharded ? 1 : 3)) {
            int typeSize = new int[] {4, 4, 4, 1, 2, 3, 8, 17}[random.nextInt(8)];
            encoding = encoding.blosc(typeSize, random.nextInt(20, 400), random.nextInt(4) > 0, random.nextBoolean());
        }
        encoding = random.nextInt(8) == 0 ? encoding.zlib() : encoding;
        encoding = random.nextInt(8) == 0 ? encoding.crc32c() : encoding;
        return order == null ? encoding : encoding.transposed(order);
    }

    private static int[] permutation(int rank, Random random) {
        List<Integer> axes = new ArrayList<>(IntStream.range(0, rank).boxed().toList());
        Collections.shuffle(axes, random);
        return axes.stream().mapToInt(Integer::intValue).toArray();
    }

    private static IndexRanges positions(int length, Random random) {
        if (random.nextInt(3) == 0) {
            return IndexRanges.of(0, length);
        }
        IndexRanges.Builder positions = new IndexRanges.Builder();
        int step = 1 + random.nextInt(length);
        for (int start = random.nextInt(length); start < length; ) {
            int end = Math.min(length, start + 1 + random.nextInt(step));
            positions.add(start, end);
            start = end + random.nextInt(2 * step);
        }
        return positions.build();
    }
}
