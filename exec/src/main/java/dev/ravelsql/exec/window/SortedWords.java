package dev.ravelsql.exec.window;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.vector.GrowingBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Words in order, with repeats, as a list of short sorted blocks. A rank near the last one asked for is found at once. */
final class SortedWords implements AutoCloseable {
    private static final int BLOCK_WORDS = 512;

    private final GrowingBuffer words;
    private final List<Block> blocks = new ArrayList<>();
    private final Deque<Block> spare = new ArrayDeque<>();
    private long size;
    private int finger;
    private long beforeFinger;

    private static final class Block {
        private final long start;
        private int size;

        Block(long start) {
            this.start = start;
        }
    }

    SortedWords(MemoryAccount memory) {
        words = new GrowingBuffer(memory);
    }

    long size() {
        return size;
    }

    void add(long word) {
        if (blocks.isEmpty()) {
            blocks.add(newBlock());
        }
        int index = blockFor(word);
        Block block = blocks.get(index);
        long place = placeOf(word, block);
        move(place, place + 1, block.start + block.size - place);
        words.segment().setAtIndex(JAVA_LONG, place, word);
        resize(index, 1);
        if (block.size == BLOCK_WORDS) {
            Block upper = newBlock();
            block.size = BLOCK_WORDS / 2;
            upper.size = BLOCK_WORDS / 2;
            move(block.start + block.size, upper.start, upper.size);
            blocks.add(index + 1, upper);
            finger += index < finger ? 1 : 0;
        }
    }

    /** Removes one of a word that is there. */
    void remove(long word) {
        int index = blockFor(word);
        Block block = blocks.get(index);
        long place = placeOf(word, block);
        move(place + 1, place, block.start + block.size - place - 1);
        resize(index, -1);
        if (block.size == 0) {
            spare.push(blocks.remove(index));
            finger -= index < finger ? 1 : 0;
        }
    }

    long at(long rank) {
        while (rank < beforeFinger) {
            beforeFinger -= blocks.get(--finger).size;
        }
        while (rank >= beforeFinger + blocks.get(finger).size) {
            beforeFinger += blocks.get(finger++).size;
        }
        return get(blocks.get(finger).start + rank - beforeFinger);
    }

    void clear() {
        blocks.forEach(spare::push);
        blocks.clear();
        size = 0;
        finger = 0;
        beforeFinger = 0;
    }

    private void resize(int index, int change) {
        blocks.get(index).size += change;
        size += change;
        beforeFinger += index < finger ? change : 0;
    }

    private Block newBlock() {
        Block block = spare.isEmpty() ? new Block((long) blocks.size() * BLOCK_WORDS) : spare.pop();
        words.reserve((block.start + BLOCK_WORDS) * Long.BYTES);
        block.size = 0;
        return block;
    }

    /** The first block that does not end below the word, or the last. */
    private int blockFor(long word) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            Block block = blocks.get(middle);
            if (get(block.start + block.size - 1) < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long placeOf(long word, Block block) {
        long low = block.start;
        for (long high = low + block.size; low < high; ) {
            long middle = (low + high) >>> 1;
            if (get(middle) < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long get(long place) {
        return words.segment().getAtIndex(JAVA_LONG, place);
    }

    private void move(long from, long to, long count) {
        MemorySegment.copy(words.segment(), from * Long.BYTES, words.segment(), to * Long.BYTES, count * Long.BYTES);
    }

    @Override
    public void close() {
        words.close();
    }
}
