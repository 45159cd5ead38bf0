package dev.ravelsql.storage.zarr.codec;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** The numcodecs filters that turn each number of one type into a number of another, with NumPy's rounding. */
record NumberFilter(Dtype decoded, Dtype encoded, Operation operation) implements BytesCodec.Whole {
    sealed interface Operation {}

    /** All that is left to undo of {@code astype} and {@code quantize}. */
    record Cast() implements Operation {}

    record Delta() implements Operation {}

    record ScaleOffset(double scale, double offset) implements Operation {}

    NumberFilter inNativeOrder() {
        return new NumberFilter(decoded.inNativeOrder(), encoded.inNativeOrder(), operation);
    }

    boolean changesNothing() {
        return operation instanceof Cast && decoded.equals(encoded);
    }

    @Override
    public long encodedSize(long decodedSize) {
        return decodedSize / decoded.width() * encoded.width();
    }

    @Override
    public MemorySegment decodeWhole(MemorySegment input, long size, Decoding decoding) {
        long count = input.byteSize() / encoded.width();
        decoding.checkSize(input.byteSize(), count * encoded.width());
        decoding.checkSize(count * decoded.width(), size);
        MemorySegment output = decoding.allocate(count * decoded.width()).segment();
        boolean integers = !encoded.isFloat() && !decoded.isFloat();
        switch (operation) {
            case Cast _
            when integers -> {
                for (long i = 0; i < count; i++) {
                    decoded.setLong(output, i, encoded.getLong(input, i));
                }
            }
            case Cast _ -> {
                for (long i = 0; i < count; i++) {
                    decoded.setDouble(output, i, encoded.getDouble(input, i));
                }
            }
            case Delta _
            when integers -> {
                long sum = 0;
                for (long i = 0; i < count; i++) {
                    sum += encoded.getLong(input, i);
                    decoded.setLong(output, i, sum);
                }
            }
            case Delta _ -> {
                Dtype arithmetic = widerType();
                double sum = -0.0;
                for (long i = 0; i < count; i++) {
                    sum = arithmetic.round(sum + encoded.getDouble(input, i));
                    decoded.setDouble(output, i, sum);
                }
            }
            case ScaleOffset(double scale, double offset) -> {
                double divisor = encoded.round(scale);
                double addend = encoded.round(offset);
                for (long i = 0; i < count; i++) {
                    double quotient = encoded.round(encoded.getDouble(input, i) / divisor);
                    decoded.setDouble(output, i, encoded.round(quotient + addend));
                }
            }
        }
        return output;
    }

    /** NumPy sums in the narrowest float that holds both types. */
    private Dtype widerType() {
        int width = Math.max(floatWidth(decoded), floatWidth(encoded));
        return new Dtype(Dtype.Kind.FLOAT, width, ByteOrder.nativeOrder());
    }

    private static int floatWidth(Dtype type) {
        return type.isFloat() ? type.width() : Math.min(Double.BYTES, 2 * type.width());
    }
}
