package dev.ravelsql.io;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;

/** A run of bytes in an object. Its numbers often come from a file, so impossible ones are corrupt data. */
public record ByteRange(long offset, long length) {
    public ByteRange {
        if (offset < 0 || length < 0 || offset + length < 0) {
            throw new RavelException(
                    ErrorCode.CORRUPT_DATA, "No object has " + length + " bytes at offset " + offset + ".");
        }
    }

    public long end() {
        return offset + length;
    }
}
