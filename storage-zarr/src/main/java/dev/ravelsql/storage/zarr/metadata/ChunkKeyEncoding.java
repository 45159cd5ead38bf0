package dev.ravelsql.storage.zarr.metadata;

/**
 * How a chunk's place in the grid becomes a key.
 *
 * @param prefixed whether keys start with {@code c}, as in v3's default encoding
 */
public record ChunkKeyEncoding(boolean prefixed, char separator) {
    /** The key below the array's own path. */
    String key(long[] chunk) {
        StringBuilder key = new StringBuilder(prefixed ? "c" : "");
        for (long index : chunk) {
            if (!key.isEmpty()) {
                key.append(separator);
            }
            key.append(index);
        }
        return key.isEmpty() ? "0" : key.toString();
    }
}
