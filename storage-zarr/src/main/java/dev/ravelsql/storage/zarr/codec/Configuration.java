package dev.ravelsql.storage.zarr.codec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.storage.zarr.metadata.CodecSpec;

/** One codec's settings, and the errors that name the codec and its array. */
record Configuration(String array, CodecSpec spec) {
    JsonNode get(String setting) {
        return spec.configuration().path(setting);
    }

    /** Whether a setting that may be either of two words is {@code other}. */
    boolean choice(String setting, String usual, String other) {
        String word = get(setting).asText(usual);
        if (!word.equals(usual) && !word.equals(other)) {
            throw invalid(setting);
        }
        return word.equals(other);
    }

    /** A list of {@code count} integers. */
    long[] integers(String setting, int count) {
        JsonNode list = get(setting);
        if (!list.isArray()
                || list.size() != count
                || !list.valueStream().allMatch(item -> item.isIntegralNumber() && item.canConvertToLong())) {
            throw invalid(setting);
        }
        return list.valueStream().mapToLong(JsonNode::asLong).toArray();
    }

    RavelException invalid(String setting) {
        return error(ErrorCode.CORRUPT_DATA, "has no valid '" + setting + "'");
    }

    RavelException error(ErrorCode code, String problem) {
        return new RavelException(
                code, "The array '%s' can't be read: its codec '%s' %s.".formatted(array, spec.name(), problem));
    }
}
