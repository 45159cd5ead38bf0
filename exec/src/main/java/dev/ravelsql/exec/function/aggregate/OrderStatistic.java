package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.Vector;
import java.util.function.LongUnaryOperator;

/** An aggregate that can be read off its values in order, so that a window can keep those sorted as its frame moves. */
public interface OrderStatistic {
    /** A signed word that sorts as the lane's value does, which is not NULL. */
    long word(Vector values, int lane);

    /** Writes the answer for {@code count} values, at least one, given the word at each rank from 0. */
    void finish(long count, LongUnaryOperator wordAt, Vector result, int lane);
}
