package dev.ravelsql.storage.zarr;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.spi.ArrayReader;
import dev.ravelsql.core.spi.Chunk;
import dev.ravelsql.core.spi.ChunkedArray;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.io.ObjectStore;
import dev.ravelsql.storage.zarr.cf.Decoder;
import dev.ravelsql.storage.zarr.chunk.StoredArray;
import dev.ravelsql.storage.zarr.chunk.StoredChunk;
import dev.ravelsql.storage.zarr.chunk.StoredReader;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import dev.ravelsql.storage.zarr.metadata.StoredType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** A column's values: an array's stored ones, decoded a batch at a time. */
record DecodedArray(ArrayMetadata metadata, StoredArray stored, Decoder decoder) implements ChunkedArray {
    static ChunkedArray of(ObjectStore store, ArrayMetadata metadata, List<Integer> axisOrder, Decoder decoder) {
        int[] storedAxes = axisOrder.stream().mapToInt(Integer::intValue).toArray();
        return new DecodedArray(metadata, new StoredArray(metadata, store, storedAxes), decoder);
    }

    @Override
    public long chunkLength(int axis) {
        return stored.chunkLength(axis);
    }

    @Override
    public int storedWidth() {
        return metadata.type() instanceof StoredType.VariableText
                ? Layout.TEXT.width()
                : metadata.type().width();
    }

    @Override
    public boolean isSplittable() {
        return stored.isSplittable();
    }

    @Override
    public boolean isRemote() {
        return stored.isRemote();
    }

    @Override
    public ArrayReader reader(Selection wanted, ReadContext context) {
        StoredReader reader = stored.reader(wanted, context);
        return new ArrayReader() {
            @Override
            public Chunk open(Selection cells) {
                return reader.open(cells)
                        .<Chunk>map(chunk -> new Present(chunk, decoder))
                        .orElseGet(() -> new Absent(metadata, decoder));
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }

    private record Present(StoredChunk chunk, Decoder decoder) implements Chunk {
        @Override
        public Vector read(Selection cells, Scratch scratch) {
            return decoder.decode(chunk.read(cells, scratch), Math.toIntExact(cells.cells()), scratch);
        }

        @Override
        public void close() {
            chunk.close();
        }
    }

    /** Every cell is the fill value, decoded as any stored value is. */
    private record Absent(ArrayMetadata metadata, Decoder decoder) implements Chunk {
        @Override
        public Vector read(Selection cells, Scratch scratch) {
            return decoder.decode(fill(scratch), 1, scratch).over(AxisSet.NONE);
        }

        @Override
        public boolean isUniform() {
            return true;
        }

        private MemorySegment fill(Scratch scratch) {
            if (metadata.fill() instanceof Value.Text text) {
                return Vector.constant(Layout.TEXT, text, scratch).data();
            }
            MemorySegment cell = scratch.allocate(metadata.type().width());
            long bits = metadata.fillBits();
            switch (metadata.type().width()) {
                case Byte.BYTES -> cell.set(JAVA_BYTE, 0, (byte) bits);
                case Short.BYTES -> cell.set(ValueLayout.JAVA_SHORT, 0, (short) bits);
                case Integer.BYTES -> cell.set(JAVA_INT, 0, (int) bits);
                default -> cell.set(JAVA_LONG, 0, bits);
            }
            return cell;
        }
    }
}
