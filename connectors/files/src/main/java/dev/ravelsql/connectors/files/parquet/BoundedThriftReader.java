package dev.ravelsql.connectors.files.parquet;

import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.ravelsql.connectors.files.DamagedFileException;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Believes no length or nesting that the bytes at hand can't hold, so damage can't exhaust the heap or the stack. */
final class BoundedThriftReader extends ThriftCompactReader {
    private static final int DEEPEST = 64;

    private final long size;
    private int depth;

    BoundedThriftReader(MemorySegment bytes) {
        super(bytes.asByteBuffer());
        this.size = bytes.byteSize();
    }

    @Override
    public byte[] readBinary() throws IOException {
        byte[] bytes = new byte[available(readVarint())];
        readBytes(bytes);
        return bytes;
    }

    @Override
    public ThriftCompactReader.CollectionHeader readListHeader() throws IOException {
        ThriftCompactReader.CollectionHeader header = super.readListHeader();
        available(header.size());
        return header;
    }

    @Override
    public void skipField(byte type) throws IOException {
        DamagedFileException.require(++depth <= DEEPEST, "its metadata nests too deeply");
        super.skipField(type);
        depth--;
    }

    private int available(long count) throws EOFException {
        if (count < 0 || count > size - getBytesRead()) {
            throw new EOFException();
        }
        return (int) count;
    }
}
