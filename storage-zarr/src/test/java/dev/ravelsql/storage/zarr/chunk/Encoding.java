package dev.ravelsql.storage.zarr.chunk;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.DeflaterOutputStream;
import net.jpountz.lz4.LZ4Factory;

/** A plain writer of int32 chunks, from the specifications. It shares no code with the reader. */
record Encoding(String json, BiFunction<int[], int[], byte[]> encoder) {
    static final Encoding RAW = bytes(ByteOrder.LITTLE_ENDIAN);

    byte[] encode(int[] values, int... shape) {
        return encoder.apply(values, shape);
    }

    static Encoding bytes(ByteOrder order) {
        String endian = order == ByteOrder.BIG_ENDIAN ? "big" : "little";
        return new Encoding("{'name': 'bytes', 'configuration': {'endian': '" + endian + "'}}", (values, _) -> {
            ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(order);
            bytes.asIntBuffer().put(values);
            return bytes.array();
        });
    }

    Encoding then(String codec, UnaryOperator<byte[]> next) {
        return new Encoding(json + ", {'name': '" + codec + "'}", encoder.andThen(next));
    }

    Encoding crc32c() {
        return then("crc32c", Encoding::withChecksum);
    }

    Encoding zlib() {
        return then("numcodecs.zlib", data -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (DeflaterOutputStream deflater = new DeflaterOutputStream(out)) {
                deflater.write(data);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return out.toByteArray();
        });
    }

    /** LZ4, with the blocks out of order as threads leave them. */
    Encoding blosc(int typeSize, int blockElements, boolean shuffle, boolean split) {
        return then("blosc", data -> {
            int blockSize = Math.min(
                    blockElements * typeSize, data.length < typeSize ? data.length : data.length / typeSize * typeSize);
            int blocks = Math.ceilDiv(data.length, blockSize);
            ByteBuffer frame =
                    ByteBuffer.allocate(2 * data.length + 16 + 8 * blocks).order(ByteOrder.LITTLE_ENDIAN);
            frame.put(new byte[] {2, 1, (byte) (0x20 | (shuffle ? 1 : 0) | (split ? 0 : 0x10)), (byte) typeSize});
            frame.putInt(data.length).putInt(blockSize).position(16 + 4 * blocks);
            for (int place = 0; place < blocks; place++) {
                int number = (place ^ 1) < blocks ? place ^ 1 : place;
                frame.putInt(16 + 4 * number, frame.position());
                byte[] plain =
                        Arrays.copyOfRange(data, number * blockSize, Math.min(data.length, (number + 1) * blockSize));
                byte[] block = plain.clone();
                int elements = block.length / typeSize;
                for (int i = 0; shuffle && i < elements * typeSize; i++) {
                    block[i % typeSize * elements + i / typeSize] = plain[i];
                }
                int length = split && typeSize <= 16 && elements >= 128 && block.length == blockSize
                        ? elements
                        : block.length;
                for (int start = 0; start < block.length; start += length) {
                    byte[] stream = Arrays.copyOfRange(block, start, start + length);
                    byte[] packed =
                            LZ4Factory.fastestInstance().fastCompressor().compress(stream);
                    byte[] stored = packed.length < length ? packed : stream;
                    frame.putInt(stored.length).put(stored);
                }
            }
            return Arrays.copyOf(frame.putInt(12, frame.position()).array(), frame.position());
        });
    }

    /** This encoding, after a transpose. */
    Encoding transposed(int... order) {
        String codec = "{'name': 'transpose', 'configuration': {'order': " + Arrays.toString(order) + "}}, ";
        return new Encoding(codec + json, (values, shape) -> {
            int[] moved = Arrays.stream(order).map(axis -> shape[axis]).toArray();
            int[] result = new int[values.length];
            for (int i = 0; i < values.length; i++) {
                int[] place = place(i, shape);
                result[index(Arrays.stream(order).map(axis -> place[axis]).toArray(), moved)] = values[i];
            }
            return encode(result, moved);
        });
    }

    /** Shards of this encoding's chunks. Those that hold only zeros are left out. */
    Encoding sharded(boolean indexFirst, int... inner) {
        return sharded(indexFirst, true, inner);
    }

    Encoding sharded(boolean indexFirst, boolean checksum, int... inner) {
        String codec = """
                {'name': 'sharding_indexed', 'configuration': {'chunk_shape': %s, 'codecs': [%s],
                 'index_codecs': [%s], 'index_location': '%s'}}""".formatted(
                Arrays.toString(inner), json, (checksum ? RAW.crc32c() : RAW).json, indexFirst ? "start" : "end");
        return new Encoding(codec, (values, shape) -> {
            int[] grid = IntStream.range(0, shape.length)
                    .map(axis -> shape[axis] / inner[axis])
                    .toArray();
            ByteBuffer index = ByteBuffer.allocate(16 * cells(grid)).order(ByteOrder.LITTLE_ENDIAN);
            ByteArrayOutputStream data = new ByteArrayOutputStream();
            for (int i = 0; i < cells(grid); i++) {
                int[] chunk = chunk(values, shape, place(i, grid), inner);
                if (Arrays.stream(chunk).allMatch(value -> value == 0)) {
                    index.putLong(-1).putLong(-1);
                } else {
                    byte[] encoded = encode(chunk, inner);
                    index.putLong(data.size() + (indexFirst ? index.capacity() + (checksum ? 4L : 0) : 0))
                            .putLong(encoded.length);
                    data.writeBytes(encoded);
                }
            }
            byte[] checked = checksum ? withChecksum(index.array()) : index.array();
            return indexFirst ? join(checked, data.toByteArray()) : join(data.toByteArray(), checked);
        });
    }

    /** The values of one chunk of an array, with zeros past its edge. */
    static int[] chunk(int[] values, int[] shape, int[] chunk, int[] chunkShape) {
        int[] result = new int[cells(chunkShape)];
        for (int i = 0; i < result.length; i++) {
            int[] place = place(i, chunkShape);
            boolean inside = true;
            for (int axis = 0; axis < place.length; axis++) {
                place[axis] += chunk[axis] * chunkShape[axis];
                inside &= place[axis] < shape[axis];
            }
            result[i] = inside ? values[index(place, shape)] : 0;
        }
        return result;
    }

    static int cells(int[] shape) {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }

    static int[] place(int index, int[] shape) {
        int[] place = new int[shape.length];
        for (int axis = shape.length - 1, rest = index; axis >= 0; rest /= shape[axis--]) {
            place[axis] = rest % shape[axis];
        }
        return place;
    }

    static int index(int[] place, int[] shape) {
        int index = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            index = index * shape[axis] + place[axis];
        }
        return index;
    }

    static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    private static byte[] withChecksum(byte[] data) {
        CRC32C checksum = new CRC32C();
        checksum.update(data);
        return join(data, RAW.encode(new int[] {(int) checksum.getValue()}));
    }
}
