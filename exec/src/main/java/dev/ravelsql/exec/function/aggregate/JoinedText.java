package dev.ravelsql.exec.function.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.exec.function.Lane;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** STRING_AGG. As in DuckDB, a NULL separator makes the answer NULL. */
final class JoinedText implements Accumulator {
    private static final GrowingBytes TEXT = new GrowingBytes(1);

    private final @Nullable MemorySegment separator;

    JoinedText(Optional<String> separator) {
        this.separator = separator
                .map(text -> MemorySegment.ofArray(text.getBytes(UTF_8)))
                .orElse(null);
    }

    @Override
    public int fields() {
        return 1 + GrowingBytes.FIELDS;
    }

    @Override
    public boolean grows() {
        return true;
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        Vector values = arguments.getFirst();
        for (long done = 0; done < times && !values.isNull(lane); done++) {
            append(states, group, Text.bytes(values.textAddress(lane), values.textLength(lane)));
        }
    }

    private void append(States states, int group, MemorySegment bytes) {
        if (separator == null) {
            return;
        }
        if (CountedState.count(states, group) > 0) {
            TEXT.append(states, group, separator);
        }
        if (TEXT.size(states, group) + bytes.byteSize() > Lane.LONGEST_TEXT) {
            throw new RavelException(ErrorCode.LIMIT_EXCEEDED, "string_agg may make a string of at most 16 MiB.");
        }
        TEXT.append(states, group, bytes);
        CountedState.addCount(states, group, 1);
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        if (CountedState.count(from, fromGroup) > 0) {
            append(into, intoGroup, TEXT.bytes(from, fromGroup));
        }
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        if (CountedState.count(states, group) == 0) {
            result.setNull(lane);
        } else {
            result.setText(lane, TEXT.bytes(states, group).address(), TEXT.size(states, group));
        }
    }
}
