package dev.ravelsql.storage.zarr.chunk;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import dev.ravelsql.storage.zarr.metadata.CodecSpec;
import dev.ravelsql.storage.zarr.metadata.StoredType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A chunk that Python's numcodecs wrote, and what it read back. See {@code make_numcodecs_cases.py}. */
record NumcodecsCase(JsonNode json) {
    static List<NumcodecsCase> all() {
        try (InputStream lines = NumcodecsCase.class.getResourceAsStream("/numcodecs-cases.jsonl")) {
            return TestArrays.JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll().stream()
                    .map(NumcodecsCase::new)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int count() {
        return json.get("count").asInt();
    }

    byte[] chunk() {
        return Base64.getDecoder().decode(json.get("chunk").asText());
    }

    String lastCodec() {
        return json.get("codecs").get(json.get("codecs").size() - 1).get("id").asText();
    }

    ArrayMetadata metadata() {
        String dtype = json.get("dtype").asText();
        List<CodecSpec> codecs = new ArrayList<>();
        StoredType type = new StoredType.VariableText();
        if (!dtype.equals("|O")) {
            int size = Integer.parseInt(dtype.substring(2));
            type = switch (dtype.charAt(1)) {
                case 'f' -> new StoredType.Real(size);
                case 'b' -> new StoredType.Bool();
                case 'U' -> new StoredType.FixedUtf32(4 * size);
                default -> new StoredType.Int(size, dtype.charAt(1) == 'i');
            };
            String endian = dtype.startsWith(">") ? "big" : "little";
            codecs.add(new CodecSpec("bytes", TestArrays.JSON.createObjectNode().put("endian", endian)));
        }
        json.get("codecs")
                .forEach(codec ->
                        codecs.add(new CodecSpec("numcodecs." + codec.get("id").asText(), codec)));
        return TestArrays.metadata(type, new int[] {count()}, new int[] {count()}, codecs);
    }

    @Override
    public String toString() {
        return json.get("dtype").asText() + " " + json.get("codecs");
    }
}
