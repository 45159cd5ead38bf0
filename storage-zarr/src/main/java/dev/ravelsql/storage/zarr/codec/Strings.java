package dev.ravelsql.storage.zarr.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.storage.zarr.metadata.StoredType;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The codecs of strings. Those of varying length decode to a {@link Layout#TEXT} for each string. */
final class Strings {
    private static final int TEXT = Layout.TEXT.width();
    private static final JsonFactory JSON_FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** A count, then each string after its length. */
    static final BytesCodec.Whole VARIABLE_LENGTH = (encoded, size, decoding) -> {
        long count = size / TEXT;
        if (encoded.byteSize() < Integer.BYTES * (count + 1) || LittleEndian.unsignedInt(encoded, 0) != count) {
            throw wrongCount(count, decoding);
        }
        MemorySegment texts = decoding.allocate(size).segment();
        long at = Integer.BYTES;
        for (long i = 0; i < count; i++) {
            long left = encoded.byteSize() - at - Integer.BYTES;
            if (left < 0 || LittleEndian.unsignedInt(encoded, at) > left) {
                throw decoding.corrupt("a string runs past its end");
            }
            long length = LittleEndian.unsignedInt(encoded, at);
            set(texts, i, encoded.address() + at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
        return texts;
    };

    /** A JSON array of the values, nested or flat, that ends with their type and their shape. */
    static final BytesCodec.Whole JSON = (encoded, size, decoding) -> {
        long count = size / TEXT;
        MemorySegment texts = decoding.allocate(size).segment();
        // No string is longer in UTF-8 than it is in a UTF-8 document.
        ByteBuffer pool = decoding.allocate(encoded.byteSize()).segment().asByteBuffer();
        try (JsonParser parser = JSON_FACTORY.createParser(new StreamCodec.Input(encoded))) {
            for (long i = 0; i < count; i++) {
                JsonToken token = nextValue(parser);
                if (token == JsonToken.VALUE_NULL || (token == JsonToken.VALUE_NUMBER_FLOAT && parser.isNaN())) {
                    set(texts, i, 0, -1);
                } else if (token != null && token.isScalarValue()) {
                    byte[] text = parser.getText().getBytes(StandardCharsets.UTF_8);
                    set(texts, i, MemorySegment.ofBuffer(pool).address(), text.length);
                    pool.put(text);
                } else {
                    throw wrongCount(count, decoding);
                }
            }
            if (nextValue(parser) != JsonToken.VALUE_STRING
                    || !parser.getText().equals("|O")
                    || parser.nextToken() != JsonToken.START_ARRAY) {
                throw wrongCount(count, decoding);
            }
        } catch (IOException | BufferOverflowException e) {
            throw decoding.corrupt("it is not valid JSON in UTF-8", e);
        }
        return texts;
    };

    private Strings() {}

    /** Numbers from 1 stand for the labels, and any other for the empty string. */
    static BytesCodec.Whole categories(Configuration configuration, Dtype codes, StoredType type) {
        boolean fixed = type instanceof StoredType.FixedUtf32;
        if (!fixed && !(type instanceof StoredType.VariableText)) {
            throw configuration.error(ErrorCode.CORRUPT_DATA, "takes only strings");
        }
        boolean bigEndian = configuration.get("dtype").asText().startsWith(">");
        Charset charset =
                !fixed ? StandardCharsets.UTF_8 : bigEndian ? StandardCharsets.UTF_32BE : StandardCharsets.UTF_32LE;
        int width = fixed ? type.width() : TEXT;
        List<MemorySegment> labels = configuration
                .get("labels")
                .valueStream()
                .map(JsonNode::asText)
                .map(label -> MemorySegment.ofArray(label.getBytes(charset)))
                .toList();
        return (encoded, size, decoding) -> {
            long count = encoded.byteSize() / codes.width();
            decoding.checkSize(count * width, size);
            MemorySegment values = decoding.allocate(count * width).segment().fill((byte) 0);
            List<MemorySegment> held = labels.stream()
                    .map(label -> decoding.allocate(label.byteSize()).segment().copyFrom(label))
                    .toList();
            for (long i = 0; i < count; i++) {
                long code = codes.getLong(encoded, i);
                if (code >= 1 && code <= held.size()) {
                    MemorySegment label = held.get((int) code - 1);
                    if (fixed) {
                        MemorySegment.copy(label, 0, values, i * width, Math.min(width, label.byteSize()));
                    } else {
                        set(values, i, label.address(), label.byteSize());
                    }
                }
            }
            return values;
        };
    }

    private static @Nullable JsonToken nextValue(JsonParser parser) throws IOException {
        JsonToken token = parser.nextToken();
        while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
            token = parser.nextToken();
        }
        return token;
    }

    private static void set(MemorySegment texts, long index, long address, long length) {
        texts.setAtIndex(ValueLayout.JAVA_LONG, 2 * index, address);
        texts.setAtIndex(ValueLayout.JAVA_LONG, 2 * index + 1, length);
    }

    private static RavelException wrongCount(long count, Decoding decoding) {
        return decoding.corrupt("it does not hold the " + count + " strings expected");
    }
}
