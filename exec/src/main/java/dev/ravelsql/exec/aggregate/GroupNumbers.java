package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.AxisSet;
import java.lang.foreign.MemorySegment;

/**
 * The group of each cell of a batch.
 *
 * @param numbers an int for each point of {@code axes}; negative only where no cell is a row
 * @param consecutive whether numbers rise by one along the last of the axes
 */
record GroupNumbers(MemorySegment numbers, AxisSet axes, boolean consecutive) {}
