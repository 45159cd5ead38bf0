package dev.ravelsql.storage.zarr.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ravelsql.core.type.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads an array's {@code zarr.json}. */
final class V3Arrays {
    private static final String FILL_ATTRIBUTE = "_FillValue";
    private static final Set<String> FIELDS = Set.of(
            "zarr_format",
            "node_type",
            "attributes",
            "shape",
            "data_type",
            "chunk_grid",
            "chunk_key_encoding",
            "fill_value",
            "codecs",
            "storage_transformers",
            "dimension_names");

    private V3Arrays() {}

    static ArrayMetadata read(String path, Document array) {
        CodecSpec dataType = extension(array, "data_type");
        CodecSpec grid = extension(array, "chunk_grid");
        CodecSpec keys = extension(array, "chunk_key_encoding");
        if (!array.get("codecs").isArray()) {
            throw array.damaged("codecs is not a list");
        }
        StoredType type = TypeNames.ofV3(array.get("data_type"));
        boolean binary = dataType.name().endsWith("bytes");
        boolean prefixed = keys.name().equals("default");
        Optional<Value> fill = FillValues.of(array, type, binary);
        List<Long> shape = array.shape();
        return new ArrayMetadata(
                path,
                shape,
                grid.name().equals("regular")
                        ? array.chunkShape(grid.configuration().path("chunk_shape"), shape)
                        : shape.stream().map(length -> Math.max(1, length)).toList(),
                type,
                fill.orElse(Value.NULL),
                false,
                new ChunkKeyEncoding(
                        prefixed, array.separator(keys.configuration().path("separator"), prefixed ? "/" : ".")),
                dimensions(array, shape.size()),
                withPlainFill(array.object("attributes"), type, binary),
                CodecSpec.listOf(array.get("codecs")),
                fill.isPresent() ? unsupported(array, grid.name(), keys.name()) : FillValues.INVALID);
    }

    /** A field outside {@code known} that a reader must understand, as all must unless they say otherwise. */
    static Optional<String> unknownExtension(Document node, Set<String> known) {
        return node.json()
                .propertyStream()
                .filter(field -> !known.contains(field.getKey()) && isRequired(field.getValue()))
                .map(field -> "the extension " + field.getKey())
                .findFirst();
    }

    private static boolean isRequired(JsonNode extension) {
        return extension.path("must_understand").asBoolean(true);
    }

    private static @Nullable String unsupported(Document array, String grid, String keys) {
        if (!grid.equals("regular")) {
            return "the chunk grid " + grid;
        }
        if (!keys.equals("default") && !keys.equals("v2")) {
            return "the chunk key encoding " + keys;
        }
        return array.get("storage_transformers")
                .valueStream()
                .filter(V3Arrays::isRequired)
                .map(transformer ->
                        "the storage transformer " + CodecSpec.of(transformer).name())
                .findFirst()
                .or(() -> unknownExtension(array, FIELDS))
                .orElse(null);
    }

    private static CodecSpec extension(Document array, String field) {
        CodecSpec extension = CodecSpec.of(array.get(field));
        if (extension.name().isEmpty()) {
            throw array.damaged("it has no " + field);
        }
        return extension;
    }

    private static @Nullable List<String> dimensions(Document array, int rank) {
        if (!array.json().hasNonNull("dimension_names")) {
            return rank == 0 ? List.of() : null;
        }
        List<String> names = array.dimensionNames("dimension_names", array.get("dimension_names"), rank);
        return rank > 0 && names.stream().allMatch(String::isEmpty) ? null : names;
    }

    /** xarray writes the {@code _FillValue} of floats and of bytes in base64. Any other form is left as it is. */
    private static JsonNode withPlainFill(JsonNode attributes, StoredType type, boolean binary) {
        String fill = attributes.path(FILL_ATTRIBUTE).textValue();
        if (fill == null) {
            return attributes;
        }
        ObjectNode plain = attributes.deepCopy();
        try {
            byte[] bytes = Base64.getDecoder().decode(fill);
            if (type instanceof StoredType.Real && bytes.length == Double.BYTES) {
                plain.set(
                        FILL_ATTRIBUTE,
                        new DoubleNode(ByteBuffer.wrap(bytes)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .getDouble()));
            } else if (binary) {
                plain.put(FILL_ATTRIBUTE, new String(bytes, UTF_8));
            }
            return plain;
        } catch (IllegalArgumentException notBase64) {
            return attributes;
        }
    }
}
