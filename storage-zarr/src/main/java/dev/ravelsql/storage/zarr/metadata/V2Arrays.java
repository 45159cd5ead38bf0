package dev.ravelsql.storage.zarr.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ravelsql.core.type.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .zarray} and its {@code .zattrs}. */
final class V2Arrays {
    private static final String DIMENSIONS = "_ARRAY_DIMENSIONS";

    private V2Arrays() {}

    static ArrayMetadata read(String path, Document array, Document attributes) {
        array.requireFormat(2);
        if (!array.get("dtype").isTextual() && !array.get("dtype").isArray()) {
            throw array.damaged("it has no dtype");
        }
        StoredType type = TypeNames.ofV2(array.get("dtype"));
        List<Long> shape = array.shape();
        List<Long> chunkShape = array.chunkShape(array.get("chunks"), shape);
        List<String> dimensions;
        if (isNcZarrScalar(shape, array, attributes)) {
            // Its one chunk has the key of a scalar's, "0".
            shape = List.of();
            chunkShape = List.of();
            dimensions = List.of();
        } else {
            dimensions = dimensions(array, attributes, shape.size());
        }
        JsonNode fill = array.get("fill_value");
        Optional<Value> fillValue = FillValues.of(array, type, type instanceof StoredType.FixedBytes);
        boolean text = type instanceof StoredType.VariableText
                || type instanceof StoredType.FixedUtf32
                || type instanceof StoredType.FixedBytes;
        return new ArrayMetadata(
                path,
                shape,
                chunkShape,
                type,
                fillValue.orElse(Value.NULL),
                text ? fill.isTextual() : array.json().hasNonNull("fill_value"),
                new ChunkKeyEncoding(false, array.separator(array.get("dimension_separator"), ".")),
                dimensions,
                visible(attributes.json()),
                codecs(array, type, shape.size()),
                fillValue.isPresent() ? null : FillValues.INVALID);
    }

    /** Attributes less those in which xarray and NCZarr keep their own records. */
    static JsonNode visible(JsonNode attributes) {
        ObjectNode visible = JsonNodeFactory.instance.objectNode();
        attributes.forEachEntry((name, value) -> {
            if (!name.equals(DIMENSIONS) && !name.regionMatches(true, 0, "_nc", 0, 3)) {
                visible.set(name, value);
            }
        });
        return visible;
    }

    private static boolean isNcZarrScalar(List<Long> shape, Document array, Document attributes) {
        JsonNode references = ncZarrReferences(array, attributes);
        return shape.equals(List.of(1L))
                && ((references.isArray() && references.isEmpty())
                        || references.path(0).asText().equals("/_scalar_")
                        || attributes.get(DIMENSIONS).path(0).asText().equals("_scalar_"));
    }

    private static @Nullable List<String> dimensions(Document array, Document attributes, int rank) {
        if (attributes.json().hasNonNull(DIMENSIONS)) {
            return attributes.dimensionNames(DIMENSIONS, attributes.get(DIMENSIONS), rank);
        }
        JsonNode references = ncZarrReferences(array, attributes);
        if (references.isMissingNode()) {
            return null;
        }
        return array.dimensionNames("NCZarr's list of dimensions", references, rank).stream()
                .map(NodePaths::name)
                .toList();
    }

    /** netcdf-c has moved these from one file to the other, and changed their spelling. */
    private static JsonNode ncZarrReferences(Document array, Document attributes) {
        return Stream.of(
                        attributes.get("_nczarr_array").path("dimension_references"),
                        array.get("_nczarr_array").path("dimrefs"),
                        array.get("_NCZARR_ARRAY").path("dimrefs"))
                .reduce((first, second) -> first.isMissingNode() ? second : first)
                .orElseThrow();
    }

    private static List<CodecSpec> codecs(Document array, StoredType type, int rank) {
        List<CodecSpec> codecs = new ArrayList<>();
        String order = array.get("order").asText();
        if (!order.equals("C") && !order.equals("F")) {
            throw array.damaged("order is neither C nor F");
        }
        if (order.equals("F") && rank > 1) {
            ObjectNode configuration = JsonNodeFactory.instance.objectNode();
            ArrayNode axes = configuration.putArray("order");
            IntStream.range(0, rank).forEach(axis -> axes.add(rank - 1 - axis));
            codecs.add(new CodecSpec("transpose", configuration));
        }
        if (array.json().hasNonNull("filters") && !array.get("filters").isArray()) {
            throw array.damaged("filters is not a list");
        }
        Deque<JsonNode> filters =
                new ArrayDeque<>(array.get("filters").valueStream().toList());
        if (type instanceof StoredType.VariableText) {
            if (filters.isEmpty()) {
                throw array.damaged("an array of objects has no filter to decode them");
            }
            codecs.add(codec(array, "", filters.removeFirst()));
        } else {
            String endian = array.get("dtype").asText().startsWith(">") ? "big" : "little";
            codecs.add(
                    new CodecSpec("bytes", JsonNodeFactory.instance.objectNode().put("endian", endian)));
        }
        if (array.json().hasNonNull("compressor")) {
            filters.add(array.get("compressor"));
        }
        filters.forEach(filter -> codecs.add(codec(array, "numcodecs.", filter)));
        return codecs;
    }

    private static CodecSpec codec(Document array, String prefix, JsonNode configuration) {
        if (!configuration.path("id").isTextual()) {
            throw array.damaged("a filter or the compressor has no id");
        }
        return new CodecSpec(prefix + configuration.path("id").asText(), configuration);
    }
}
