package dev.ravelsql.storage.zarr.codec;

import java.util.List;

/** Codecs from bytes to bytes, in the order of encoding. */
record Stages(List<BytesCodec> codecs) {
    Stages {
        codecs = List.copyOf(codecs);
    }

    long encodedSize(long decodedSize) {
        return sizeAfter(codecs.size(), decodedSize);
    }

    boolean decodesParts() {
        return codecs.stream().allMatch(BytesCodec::decodesParts);
    }

    Bytes decode(Bytes encoded, long size, Decoding decoding) {
        Bytes bytes = encoded;
        for (int i = codecs.size() - 1; i >= 0; i--) {
            long decodedSize = sizeAfter(i, size);
            decoding.checkSize(decodedSize, BytesCodec.UNKNOWN_SIZE);
            bytes = codecs.get(i).decode(bytes, decodedSize, decoding);
        }
        return bytes;
    }

    private long sizeAfter(int count, long decodedSize) {
        long size = decodedSize;
        for (int i = 0; i < count && size != BytesCodec.UNKNOWN_SIZE; i++) {
            size = codecs.get(i).encodedSize(size);
        }
        return size;
    }
}
