package dev.ravelsql.storage.zarr.chunk;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.io.ObjectStore;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import dev.ravelsql.storage.zarr.metadata.ChunkKeyEncoding;
import dev.ravelsql.storage.zarr.metadata.CodecSpec;
import dev.ravelsql.storage.zarr.metadata.StoredType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Describes arrays named {@code a}, and reads them as the engine does. JSON is written with ' for ". */
final class TestArrays {
    static final StoredType INT32 = new StoredType.Int(4, true);
    static final ObjectMapper JSON = new ObjectMapper();

    private TestArrays() {}

    static ArrayMetadata metadata(StoredType type, int[] shape, int[] chunkShape, String codecs) {
        try {
            return metadata(
                    type, shape, chunkShape, CodecSpec.listOf(JSON.readTree("[" + codecs.replace('\'', '"') + "]")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ArrayMetadata metadata(StoredType type, int[] shape, int[] chunkShape, List<CodecSpec> codecs) {
        return new ArrayMetadata(
                "a",
                longs(shape),
                longs(chunkShape),
                type,
                Value.of(0),
                false,
                new ChunkKeyEncoding(false, '.'),
                null,
                JSON.createObjectNode(),
                codecs,
                null);
    }

    static StoredArray array(ArrayMetadata metadata, ObjectStore store) {
        return new StoredArray(
                metadata, store, IntStream.range(0, metadata.rank()).toArray());
    }

    /** From a start and an end for each axis. */
    static Selection box(int... bounds) {
        return new Selection(IntStream.range(0, bounds.length / 2)
                .mapToObj(axis -> IndexRanges.of(bounds[2 * axis], bounds[2 * axis + 1]))
                .toList());
    }

    /** The parts of a selection that lie in one chunk each, in row-major order. */
    static List<Selection> byChunk(Selection cells, StoredArray array) {
        List<Selection> parts = List.of(cells);
        for (int i = 0; i < cells.rank(); i++) {
            int axis = i;
            long length = array.chunkLength(axis);
            parts = parts.stream()
                    .flatMap(part -> LongStream.rangeClosed(0, part.axis(axis).last() / length)
                            .mapToObj(chunk ->
                                    part.with(axis, part.axis(axis).within(chunk * length, (chunk + 1) * length))))
                    .filter(part -> part.cells() > 0)
                    .toList();
        }
        return parts;
    }

    /** Cuts a selection into row-major pieces of at most {@code most} cells. */
    static List<Selection> batches(Selection cells, long most) {
        if (cells.cells() <= most) {
            return List.of(cells);
        }
        int axis = IntStream.range(0, cells.rank())
                .filter(i -> cells.axis(i).count() > 1)
                .findFirst()
                .orElseThrow();
        IndexRanges positions = cells.axis(axis);
        return Stream.of(
                        positions.slice(0, positions.count() / 2),
                        positions.slice(positions.count() / 2, positions.count()))
                .flatMap(half -> batches(cells.with(axis, half), most).stream())
                .toList();
    }

    /** The int32 values of cells in one chunk, or zeros if it is absent. */
    static int[] read(StoredReader reader, Selection cells, long batch, MemoryAccount memory) {
        Optional<StoredChunk> opened = reader.open(cells);
        if (opened.isEmpty()) {
            return new int[(int) cells.cells()];
        }
        try (StoredChunk chunk = opened.get();
                Scratch scratch = new Scratch(memory)) {
            return batches(cells, batch).stream()
                    .map(part -> {
                        scratch.reset();
                        return chunk.read(part, scratch).toArray(JAVA_INT);
                    })
                    .flatMapToInt(Arrays::stream)
                    .toArray();
        }
    }

    /** Picks cells out of a whole array, whose axes the table takes in the order {@code storedAxes}. */
    static int[] pick(int[] values, int[] shape, Selection cells, int... storedAxes) {
        int[] counts =
                cells.axes().stream().mapToInt(axis -> (int) axis.count()).toArray();
        int[] picked = new int[Encoding.cells(counts)];
        for (int i = 0; i < picked.length; i++) {
            int[] ordinals = Encoding.place(i, counts);
            int[] place = new int[shape.length];
            for (int axis = 0; axis < place.length; axis++) {
                place[storedAxes[axis]] = (int) cells.axis(axis).position(ordinals[axis]);
            }
            picked[i] = values[Encoding.index(place, shape)];
        }
        return picked;
    }

    /** Values with two bytes of noise, as measurements have, and none of them zero. */
    static int[] noisy(int count, long seed) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .map(i -> (1 + i / 100) << 16 | random.nextInt(1 << 16))
                .toArray();
    }

    private static List<Long> longs(int[] lengths) {
        return Arrays.stream(lengths).asLongStream().boxed().toList();
    }
}
