package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.core.error.ErrorCode;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Four little-endian bytes before or after the data, which are verified and dropped. */
record Checksum(String name, boolean leading, ToIntFunction<MemorySegment> function) implements BytesCodec.Whole {
    static Checksum crc32c(Configuration configuration) {
        return new Checksum("crc32c", configuration.choice("location", "end", "start"), data -> of(new CRC32C(), data));
    }

    static Checksum crc32(Configuration configuration) {
        return new Checksum("crc32", !configuration.choice("location", "start", "end"), data -> of(new CRC32(), data));
    }

    static Checksum adler32(Configuration configuration) {
        return new Checksum(
                "adler32", !configuration.choice("location", "start", "end"), data -> of(new Adler32(), data));
    }

    static Checksum fletcher32() {
        return new Checksum("fletcher32", false, Checksum::fletcher32);
    }

    static Checksum jenkins(Configuration configuration) {
        if (configuration.spec().configuration().hasNonNull("prefix")) {
            throw configuration.error(ErrorCode.NOT_SUPPORTED, "is not supported with a prefix");
        }
        int seed = (int) configuration.get("initval").asLong();
        return new Checksum("jenkins_lookup3", false, data -> lookup3(data, seed));
    }

    @Override
    public long encodedSize(long decodedSize) {
        return decodedSize + Integer.BYTES;
    }

    @Override
    public MemorySegment decodeWhole(MemorySegment encoded, long size, Decoding decoding) {
        long length = encoded.byteSize() - Integer.BYTES;
        if (length < 0) {
            throw decoding.corrupt("it is too short to hold its " + name + " checksum");
        }
        MemorySegment data = encoded.asSlice(leading ? Integer.BYTES : 0, length);
        if (function.applyAsInt(data) != encoded.get(LittleEndian.INT, leading ? 0 : length)) {
            throw decoding.corrupt("its " + name + " checksum does not match");
        }
        return data;
    }

    private static int of(java.util.zip.Checksum checksum, MemorySegment data) {
        checksum.update(data.asByteBuffer());
        return (int) checksum.getValue();
    }

    /** HDF5's form: over big-endian 16-bit words, with sums that wrap to 1 rather than to 0. */
    private static int fletcher32(MemorySegment data) {
        long size = data.byteSize();
        long low = 0;
        long high = 0;
        for (long at = 0; at < size; at += 2) {
            low += LittleEndian.unsignedByte(data, at) << 8
                    | (at + 1 < size ? LittleEndian.unsignedByte(data, at + 1) : 0);
            high += low;
            if ((at & 0xffff) == 0 || at + 2 >= size) {
                low = (low - 1) % 0xffff + 1;
                high = (high - 1) % 0xffff + 1;
            }
        }
        return (int) (high << 16 | low);
    }

    /** Bob Jenkins's {@code hashlittle}. Both of its mixing steps rotate the roles of the three words. */
    static int lookup3(MemorySegment data, int seed) {
        long size = data.byteSize();
        int[] state = new int[3];
        Arrays.fill(state, 0xdeadbeef + (int) size + seed);
        int[] mixing = {4, 6, 8, 16, 19, 4};
        int[] finishing = {14, 11, 25, 16, 4, 14, 24};
        for (long at = 0; at < size; at += 12) {
            for (int i = 0; i < 12 && at + i < size; i++) {
                state[i / 4] += LittleEndian.unsignedByte(data, at + i) << (8 * (i % 4));
            }
            if (at + 12 < size) {
                for (int i = 0; i < mixing.length; i++) {
                    int other = state[(i + 2) % 3];
                    state[i % 3] = (state[i % 3] - other) ^ Integer.rotateLeft(other, mixing[i]);
                    state[(i + 2) % 3] += state[(i + 1) % 3];
                }
            } else {
                for (int i = 0; i < finishing.length; i++) {
                    int other = state[(i + 1) % 3];
                    state[(i + 2) % 3] = (state[(i + 2) % 3] ^ other) - Integer.rotateLeft(other, finishing[i]);
                }
            }
        }
        return state[2];
    }
}
