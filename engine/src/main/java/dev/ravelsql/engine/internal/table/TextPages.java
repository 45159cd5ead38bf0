package dev.ravelsql.engine.internal.table;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The bytes of a table's strings. Those added since the last commit can be taken back. */
final class TextPages {
    private static final long FIRST_PAGE = 8 << 10;
    private static final int MOST_DOUBLINGS = 7;

    private final MemoryAccount memory;
    private final List<Buffer> pages = new ArrayList<>();
    private long used;
    private int committedPages;
    private long committedUsed;

    TextPages(MemoryAccount memory) {
        this.memory = memory;
    }

    /** Points each lane at a copy of its string. Neighbours that share their bytes go on sharing them. */
    void own(Vector texts, int count) {
        long lastAddress = 0;
        long lastLength = 0;
        long copy = 0;
        for (int lane = 0; lane < count; lane++) {
            long address = texts.textAddress(lane);
            long length = texts.textLength(lane);
            if (length > 0) {
                copy = address == lastAddress && length == lastLength ? copy : copy(address, length);
                lastAddress = address;
                lastLength = length;
                texts.setText(lane, copy, length);
            }
        }
    }

    private long copy(long address, long length) {
        if (pages.isEmpty() || length > pages.getLast().segment().byteSize() - used) {
            pages.add(memory.allocate(Math.max(length, FIRST_PAGE << Math.min(pages.size(), MOST_DOUBLINGS))));
            used = 0;
        }
        MemorySegment page = pages.getLast().segment();
        MemorySegment.copy(Text.bytes(address, length), 0, page, used, length);
        used += length;
        return page.address() + used - length;
    }

    void commit() {
        committedPages = pages.size();
        committedUsed = used;
    }

    void rollBack() {
        while (pages.size() > committedPages) {
            pages.removeLast().close();
        }
        used = committedUsed;
    }
}
