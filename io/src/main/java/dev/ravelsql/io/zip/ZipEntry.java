package dev.ravelsql.io.zip;

/**
 * What the central directory says of one file.
 *
 * @param offset where its local header starts
 */
record ZipEntry(int flags, int method, int checksum, long storedSize, long size, long offset) {
    static final int STORED = 0;
    static final int DEFLATED = 8;

    boolean isEncrypted() {
        return (flags & 1) != 0;
    }
}
