package dev.ravelsql.exec.vector;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import java.lang.foreign.MemorySegment;

/** A column of any length that owns its values, the bytes of its strings included. */
public final class ColumnBuffer implements AutoCloseable {
    private final Layout layout;
    private final GrowingBuffer data;
    private final GrowingBuffer validity;
    private final Scratch strings;
    private boolean hasValidity;
    private long size;
    private long stringBytes;

    public ColumnBuffer(Layout layout, MemoryAccount memory) {
        this.layout = layout;
        this.data = new GrowingBuffer(memory);
        this.validity = new GrowingBuffer(memory);
        this.strings = new Scratch(memory);
    }

    public void reserve(long lanes) {
        data.reserve(lanes * layout.width());
    }

    /** Appends the first lanes of a flat vector, or a constant that many times. */
    public void append(Vector values, int count) {
        int width = layout.width();
        Broadcast.copy(
                values.data(), values.isConstant(), width, data.reserve((size + count) * width), size * width, count);
        MemorySegment valid = values.validity();
        if (valid != null) {
            MemorySegment all = validity.reserve(size + count);
            if (!hasValidity) {
                all.asSlice(0, size).fill(Truth.TRUE);
                hasValidity = true;
            }
            Broadcast.copy(valid, values.isConstant(), 1, all, size, count);
        } else if (hasValidity) {
            validity.reserve(size + count).asSlice(size, count).fill(Truth.TRUE);
        }
        if (layout == Layout.TEXT) {
            ownStrings(count);
        }
        size += count;
    }

    /** All the values, valid until the next append. */
    public Vector view() {
        return new Vector(layout, data.segment(), hasValidity ? validity.segment() : null, AxisSet.ROWS);
    }

    public long bytes() {
        return data.segment().byteSize() + validity.segment().byteSize() + stringBytes;
    }

    private void ownStrings(int count) {
        Vector all = view();
        long lastAddress = 0;
        long lastLength = -1;
        long copy = 0;
        for (long lane = size; lane < size + count; lane++) {
            long address = all.textAddress(lane);
            long length = all.textLength(lane);
            if (length <= 0) {
                continue;
            }
            // An expanded coordinate repeats one string over many rows, which can share one copy.
            if (address != lastAddress || length != lastLength) {
                copy = Text.copy(address, length, strings);
                stringBytes += length;
                lastAddress = address;
                lastLength = length;
            }
            all.setText(lane, copy, length);
        }
    }

    @Override
    public void close() {
        data.close();
        validity.close();
        strings.close();
        hasValidity = false;
        size = 0;
        stringBytes = 0;
    }
}
