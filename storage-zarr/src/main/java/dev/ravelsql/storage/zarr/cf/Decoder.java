package dev.ravelsql.storage.zarr.cf;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import java.lang.foreign.MemorySegment;

/** Turns stored values into a column's values. It keeps no state, so every thread shares it. */
@FunctionalInterface
public interface Decoder {
    /**
     * Decodes one batch. The result may be a view of {@code stored}, which is never written to.
     *
     * @param stored packed values in this machine's byte order, or TEXT lanes for any type of string
     */
    Vector decode(MemorySegment stored, int lanes, Scratch scratch);

    /** Whether the values are floats, bit for bit as they are stored. */
    default boolean keepsFloats() {
        return false;
    }
}
