package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.memory.MemoryAccount;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Any accumulator over a moving frame, in constant time a step and with nothing ever subtracted.
 *
 * <p>The frame is cut in two at {@code split}. The back is one state that takes in each new step. The front has a state
 * for each of its steps, of all from there to the split, so that a step leaves by being passed over. When the front is
 * used up, the whole frame becomes the front. To keep a frame of any length in little memory, only one block of the
 * front has a state for each step, and the others have one each. A state that grows with its rows, as a list of strings
 * does, has no front: it is built again whenever a step leaves.
 */
public final class SlidingAggregate implements FrameAggregate {
    private static final int BLOCK = 4096;

    private final boolean mergesCheaply;
    private final Steps leaving;
    private final Steps entering;
    private final StateRows fromBlock;
    private final StateRows fromStep;
    private final StateRows back;
    private final StateRows whole;
    private long base;
    private long split;
    private long reached = -1;
    private int openBlock;

    /** @param width the lanes of a step, which is how many an answer fills */
    public SlidingAggregate(Accumulator accumulator, int width, Supplier<Steps> steps, MemoryAccount memory) {
        mergesCheaply = !accumulator.grows();
        leaving = steps.get();
        entering = steps.get();
        fromBlock = new StateRows(accumulator, width, memory);
        fromStep = new StateRows(accumulator, width, memory);
        back = new StateRows(accumulator, width, memory);
        whole = new StateRows(accumulator, width, memory);
    }

    /** The most states that it holds for each lane, given a frame of so many steps. */
    public static long statesFor(long steps) {
        return 2 + Math.min(steps, BLOCK) + Math.ceilDiv(steps, BLOCK);
    }

    @Override
    public void answer(long start, long end, Vector result, int lane) {
        if (start >= end) {
            whole.reset(1);
            whole.finish(0, result, lane);
            return;
        }
        if (start >= reached) {
            restart(start, start);
        } else if (start > split || start < base || end < reached) {
            restart(start, mergesCheaply ? end : start);
        }
        back.add(0, entering, reached, end);
        reached = end;
        if (start == split) {
            back.finish(0, result, lane);
            return;
        }
        int block = (int) ((start - base) / BLOCK);
        if (block != openBlock) {
            open(block);
        }
        whole.reset(1);
        whole.merge(0, fromStep, (int) ((start - base) % BLOCK));
        whole.merge(0, back, 0);
        whole.finish(0, result, lane);
    }

    /** Makes these steps the front, with an empty back. */
    private void restart(long start, long end) {
        base = start;
        split = end;
        reached = end;
        openBlock = -1;
        back.reset(1);
        int blocks = (int) Math.ceilDiv(end - start, BLOCK);
        if (blocks > 1) {
            fromBlock.reset(blocks);
            for (int block = 1; block < blocks; block++) {
                fromBlock.add(block, leaving, blockStart(block), blockStart(block + 1));
            }
            for (int block = blocks - 2; block >= 1; block--) {
                fromBlock.merge(block, fromBlock, block + 1);
            }
        }
    }

    private void open(int block) {
        long first = blockStart(block);
        int steps = (int) (blockStart(block + 1) - first);
        fromStep.reset(steps);
        for (int step = steps - 1; step >= 0; step--) {
            fromStep.add(step, leaving, first + step, first + step + 1);
            if (step + 1 < steps) {
                fromStep.merge(step, fromStep, step + 1);
            } else if (first + steps < split) {
                fromStep.merge(step, fromBlock, block + 1);
            }
        }
        openBlock = block;
    }

    private long blockStart(int block) {
        return Math.min(split, base + (long) block * BLOCK);
    }

    @Override
    public void close() {
        leaving.close();
        entering.close();
        Stream.of(fromBlock, fromStep, back, whole).forEach(StateRows::close);
    }
}
